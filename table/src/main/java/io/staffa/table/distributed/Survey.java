package io.staffa.table.distributed;

import io.staffa.format.Batch;
import java.io.Serializable;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * What one task learns of its rows before they are spread over partitions.
 *
 * @param fileBytes about how much they take in files
 * @param keys an even sample of their partition columns
 */
public record Survey(long rows, double fileBytes, byte[] keys) implements Serializable {
    private static final int TRIAL_ROWS = 1 << 14;
    private static final long TRIAL_BYTES = 16 << 20;
    private static final long MOST_SAMPLE_BYTES = 64 << 20;

    /** Takes a task's rows, which have the columns of the write. */
    public static final class Taker {
        private final WriteJob job;
        private final Batch trial;
        private final int sampleRows;
        private final long sampleBytes;
        private final SplittableRandom random;
        private Batch sample;
        private double rate = 1;
        private long rows;
        private long memoryBytes;

        Taker(WriteJob job, int task, int tasks, int samples) {
            this.job = job;
            this.trial = new Batch(job.layout().schema());
            this.sampleRows = Math.max(1, samples / tasks);
            this.sampleBytes = MOST_SAMPLE_BYTES / tasks;
            this.random = new SplittableRandom(task);
            this.sample = new Batch(job.keysOf(trial).schema());
        }

        /** Takes more rows, in the job's {@link WriteJob#schema}. */
        public void add(Batch given) {
            Batch batch = job.toTable(given);
            rows += batch.rowCount();
            memoryBytes += batch.sizeInBytes();
            if (trial.rowCount() < TRIAL_ROWS && trial.sizeInBytes() < TRIAL_BYTES) {
                trial.appendRange(batch, 0, batch.rowCount());
            }
            draw(job.keysOf(batch), rate, sample);
            while (sample.rowCount() > 2 * sampleRows
                    || (sample.rowCount() > 16 && sample.sizeInBytes() > sampleBytes)) {
                Batch half = new Batch(sample.schema());
                draw(sample, 0.5, half);
                sample = half;
                rate /= 2;
            }
        }

        /** Returns what the rows have shown, for {@link DistributedWrite#spread}. */
        public Survey finish() {
            double compression = rows == 0
                    ? 0
                    : (double) BatchBytes.encode(trial, job.layout().toOptions().layout()).length
                            / (double) trial.sizeInBytes();
            if (rows > 0 && sample.rowCount() == 0) {
                sample.appendRange(job.keysOf(trial), 0, 1);
            }
            return new Survey(rows, compression * (double) memoryBytes, BatchBytes.encode(sample));
        }

        private void draw(Batch from, double share, Batch to) {
            int[] picks = IntStream.range(0, from.rowCount())
                    .filter(row -> random.nextDouble() < share)
                    .toArray();
            to.appendRows(from, picks, 0, picks.length);
        }
    }

    /** Returns about so many keys, to which each survey adds in proportion to its rows. There must be a row. */
    static Batch mergeKeys(List<Survey> surveys, int wanted) {
        double total = (double) surveys.stream().mapToLong(Survey::rows).sum();
        SplittableRandom random = new SplittableRandom(surveys.size());
        List<Batch> samples =
                surveys.stream().map(survey -> BatchBytes.decode(survey.keys)).toList();
        Batch merged = new Batch(samples.get(0).schema());
        long bytes = samples.stream().mapToLong(Batch::sizeInBytes).sum();
        long held = samples.stream().mapToLong(Batch::rowCount).sum();
        double affordable =
                Math.min(wanted, Math.max((double) held, (double) MOST_SAMPLE_BYTES * (double) held / (double) bytes));
        for (int task = 0; task < samples.size(); task++) {
            Batch sample = samples.get(task);
            int share = (int) Math.ceil(Math.min(affordable, total) * (double) surveys.get(task).rows / total);
            // A large task's keys repeat, so that it weighs as much as its rows.
            int[] picks = IntStream.range(0, share)
                    .map(pick -> (int)
                            Math.min(sample.rowCount() - 1, (pick + random.nextDouble()) * sample.rowCount() / share))
                    .toArray();
            merged.appendRows(sample, picks, 0, picks.length);
        }
        return merged;
    }
}
