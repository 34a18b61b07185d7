// Draws places on a canvas. A position is [longitude, latitude], and east is scaled to suit the middle of the places.

import {count} from './common.js';

const RADIANS = Math.PI / 180;
const METRES_PER_DEGREE = 111195;
const DRAG_PIXELS = 4;

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** Returns the edge of a circle on the sphere. */
function circle([longitude, latitude], metres) {
  const reach = Math.min(180, metres / METRES_PER_DEGREE) * RADIANS;
  const [sine, cosine] = [Math.sin(latitude * RADIANS), Math.cos(latitude * RADIANS)];
  return Array.from({length: 121}, (_, step) => {
    const bearing = step * 3 * RADIANS;
    const north = sine * Math.cos(reach) + cosine * Math.sin(reach) * Math.cos(bearing);
    const east = Math.atan2(Math.sin(bearing) * Math.sin(reach) * cosine, Math.cos(reach) - sine * north);
    return [longitude + east / RADIANS, Math.asin(north) / RADIANS];
  });
}

export class PlaceMap {
  #canvas;
  #pen;
  #places = [];
  #search;
  #middle = [0, 0];
  #pixelsPerDegree = 1;
  #eastScale = 1;
  #showsAll = true;

  constructor(canvas, onClick) {
    this.#canvas = canvas;
    this.#pen = canvas.getContext('2d');
    let press;
    canvas.addEventListener('pointerdown', event => {
      press = {x: event.offsetX, y: event.offsetY, middle: this.#middle, isDrag: false};
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener('pointermove', event => {
      if (!press || !event.buttons) return;
      const [right, down] = [event.offsetX - press.x, event.offsetY - press.y];
      press.isDrag ||= Math.hypot(right, down) > DRAG_PIXELS;
      if (press.isDrag) {
        this.#middle = this.#moved(press.middle, -right, -down);
        this.#showsAll = false;
        this.#draw();
      }
    });
    canvas.addEventListener('click', event => {
      if (press?.isDrag) return;
      onClick(this.#moved(this.#middle, event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2));
    });
    new ResizeObserver(() => (this.#showsAll ? this.showAll() : this.#draw())).observe(canvas);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.#draw());
  }

  /** Each place has a position, and the lines of its outline unless it is a point. */
  showPlaces(places) {
    this.#places = places;
    this.showAll();
  }

  showSearch(search) {
    this.#search = search;
    this.#draw();
  }

  showAll() {
    this.#showsAll = true;
    const known = this.#places.flatMap(place => [place.at, ...place.lines.flat()]);
    const all = known.length > 0 ? known : [[-180, -90], [180, 90]];
    const range = axis => all.reduce(([low, high], at) => [Math.min(low, at[axis]), Math.max(high, at[axis])], [180, -180]);
    const [[west, east], [south, north]] = [range(0), range(1)];
    this.#middle = [(west + east) / 2, (south + north) / 2];
    this.#eastScale = Math.max(0.1, Math.cos(this.#middle[1] * RADIANS));
    this.#pixelsPerDegree = 0.92 * Math.min(
      this.#canvas.clientWidth / Math.max(0.002, (east - west) * this.#eastScale),
      this.#canvas.clientHeight / Math.max(0.002, north - south));
    this.#draw();
  }

  shows(position) {
    const [x, y] = this.#pixelOf(position);
    return x >= 0 && y >= 0 && x <= this.#canvas.clientWidth && y <= this.#canvas.clientHeight;
  }

  /** Zooms on the search, if that is in view. */
  zoom(factor) {
    if (this.#search && this.shows(this.#search.centre)) this.#middle = this.#search.centre;
    this.#showsAll = false;
    this.#pixelsPerDegree = clamp(this.#pixelsPerDegree * factor, 0.5, 2e6);
    this.#draw();
  }

  #moved([longitude, latitude], right, down) {
    return [
      clamp(longitude + right / this.#pixelsPerDegree / this.#eastScale, -180, 180),
      clamp(latitude - down / this.#pixelsPerDegree, -90, 90),
    ];
  }

  #pixelOf([longitude, latitude]) {
    return [
      this.#canvas.clientWidth / 2 + (longitude - this.#middle[0]) * this.#eastScale * this.#pixelsPerDegree,
      this.#canvas.clientHeight / 2 - (latitude - this.#middle[1]) * this.#pixelsPerDegree,
    ];
  }

  #draw() {
    const canvas = this.#canvas;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    this.#pen.scale(devicePixelRatio, devicePixelRatio);
    this.#use('--place', 1);
    const radius = this.#places.length < 500 ? 2.5 : 1.1;
    this.#places.forEach(place => (place.lines.length > 0 ? this.#outline(place.lines) : this.#dot(place.at, radius)));
    if (this.#search) this.#drawSearch(this.#search);
    this.#drawScale();
  }

  #drawSearch({centre, metres, hits}) {
    this.#use('--hit', 2);
    // A reply gives a shape as its centroid, which is its position in the sample too.
    const found = new Set(hits.map(String));
    const shapes = this.#places.filter(place => place.lines.length > 0 && found.has(String(place.at)));
    shapes.forEach(place => this.#outline(place.lines));
    const outlined = new Set(shapes.map(place => String(place.at)));
    hits.filter(at => !outlined.has(String(at))).forEach(at => this.#dot(at, hits.length > 50 ? 1.6 : 3));
    this.#use('--accent', 1.5);
    if (metres > 0) this.#outline([circle(centre, metres)]);
    const [x, y] = this.#pixelOf(centre);
    this.#use('--text', 1.5);
    this.#stroke([[[x - 6, y], [x + 6, y]], [[x, y - 6], [x, y + 6]]]);
  }

  #drawScale() {
    const metresPerPixel = METRES_PER_DEGREE / this.#pixelsPerDegree;
    const metres = 10 ** Math.floor(Math.log10(160 * metresPerPixel));
    const [right, y] = [12 + metres / metresPerPixel, this.#canvas.clientHeight - 12];
    this.#use('--quiet', 1);
    this.#stroke([[[12, y - 4], [12, y], [right, y], [right, y - 4]]]);
    this.#pen.font = '12px system-ui, sans-serif';
    this.#pen.fillText(metres < 1000 ? `${metres} m` : `${count(metres / 1000)} km`, right + 6, y + 1);
  }

  #use(colour, lineWidth) {
    const style = getComputedStyle(this.#canvas).getPropertyValue(colour);
    Object.assign(this.#pen, {fillStyle: style, strokeStyle: style, lineWidth, lineJoin: 'round'});
  }

  #dot(position, radius) {
    this.#pen.beginPath();
    this.#pen.arc(...this.#pixelOf(position), radius, 0, 2 * Math.PI);
    this.#pen.fill();
  }

  #outline(lines) {
    this.#stroke(lines.map(line => line.map(position => this.#pixelOf(position))));
  }

  #stroke(lines) {
    this.#pen.beginPath();
    for (const line of lines) {
      line.forEach(([x, y], at) => (at === 0 ? this.#pen.moveTo(x, y) : this.#pen.lineTo(x, y)));
    }
    this.#pen.stroke();
  }
}
