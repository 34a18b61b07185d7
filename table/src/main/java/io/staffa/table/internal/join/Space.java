package io.staffa.table.internal.join;

import io.staffa.format.GeometryVector;
import io.staffa.format.internal.spatial.Sphere;

/** Where a {@link BoxTree} puts a row: in a box of three dimensions, as its least corner and then its greatest. */
enum Space {
    /** The coordinates as they are. */
    PLANE {
        @Override
        void place(Block block, int row, double[] box) {
            GeometryVector shapes = block.shapes();
            box[0] = shapes.x(row);
            box[1] = shapes.y(row);
            box[3] = block.isPoint(row) ? box[0] : shapes.xMax(row);
            box[4] = block.isPoint(row) ? box[1] : shapes.yMax(row);
        }
    },

    /** On the unit sphere, where a straight line grows with the metres, and no pole or antimeridian is special. */
    SPHERE {
        @Override
        void place(Block block, int row, double[] box) {
            GeometryVector shapes = block.shapes();
            double west = Math.abs(shapes.x(row)) <= 360 ? shapes.x(row) : shapes.x(row) % 360;
            double south = shapes.y(row);
            if (block.isPoint(row)) {
                double radius = cosine(south);
                box[0] = radius * cosine(west);
                box[1] = radius * cosine(west - 90);
                box[2] = cosine(south - 90);
                box[3] = box[0];
                box[4] = box[1];
                box[5] = box[2];
                return;
            }
            double east = west + (shapes.xMax(row) - shapes.x(row));
            double north = shapes.yMax(row);
            double leastRadius = Math.min(cosine(south), cosine(north));
            double mostRadius = mostCosine(south, north);
            for (int axis = 0; axis < 2; axis++) {
                double least = -mostCosine(west - 90 * axis + 180, east - 90 * axis + 180);
                double most = mostCosine(west - 90 * axis, east - 90 * axis);
                box[axis] = least * (least < 0 ? mostRadius : leastRadius);
                box[AXES + axis] = most * (most > 0 ? mostRadius : leastRadius);
            }
            box[2] = cosine(south - 90);
            box[AXES + 2] = cosine(north - 90);
        }
    };

    static final int AXES = 3;
    static final int BOX = 2 * AXES;

    /** Far more than rounding can move a chord of the unit sphere, and under a tenth of a millimetre. */
    private static final double SLACK = 1e-11;

    abstract void place(Block block, int row, double[] box);

    /** Returns the square of the straight line between places that are some metres apart on the {@link #SPHERE}. */
    static double squaredChord(double metres) {
        double chord = 2 * Math.sin(Math.min(metres / Sphere.RADIUS, Math.PI) / 2);
        return chord * chord;
    }

    /** Widens a squared chord, so that it rules out no row that the row's own metres would keep. */
    static double widened(double squaredChord) {
        double chord = Math.sqrt(squaredChord) + SLACK;
        return chord * chord;
    }

    private static double cosine(double degrees) {
        return Math.cos(Math.toRadians(degrees));
    }

    private static double mostCosine(double from, double to) {
        return 360 * Math.ceil(from / 360) <= to ? 1 : Math.max(cosine(from), cosine(to));
    }
}
