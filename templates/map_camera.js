// Panning and zooming the diagram, by mouse, wheel and touch.

const SMALLEST_ZOOM = 0.15;
const LARGEST_ZOOM = 2.5;
// A press that moves less than this many pixels is a click.
const CLICK_SLACK = 5;
const STAGE_MARGIN = 24;

class Camera {
  /** `scene` is moved about inside `stage`. */
  constructor(stage, scene) {
    Object.assign(this, { stage, scene, x: 0, y: 0, zoom: 1, pointers: new Map() });
    stage.addEventListener("pointerdown", (event) => this.press(event));
    stage.addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      stage.addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    }
    stage.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  moveTo(x, y, zoom = this.zoom) {
    Object.assign(this, { x, y, zoom });
    this.scene.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${zoom})`;
  }

  moveBy(right, down) {
    this.moveTo(this.x + right, this.y + down);
  }

  /** Zooms about a point of the stage, by default its centre. */
  zoomBy(factor, x = this.stage.clientWidth / 2, y = this.stage.clientHeight / 2) {
    const zoom = Math.min(LARGEST_ZOOM, Math.max(SMALLEST_ZOOM, this.zoom * factor));
    const change = zoom / this.zoom;
    this.moveTo(x - (x - this.x) * change, y - (y - this.y) * change, zoom);
  }

  /** Centres a box of the scene, as large as fits between `least` and life size. */
  fit(box, least = SMALLEST_ZOOM) {
    const { clientWidth: width, clientHeight: height } = this.stage;
    const across = (width - 2 * STAGE_MARGIN) / (box.right - box.left);
    const down = (height - 2 * STAGE_MARGIN) / (box.bottom - box.top);
    const zoom = Math.max(least, Math.min(1, across, down));
    this.moveTo(
      (width - (box.left + box.right) * zoom) / 2,
      (height - (box.top + box.bottom) * zoom) / 2,
      zoom,
    );
  }

  /** Moves no further than it takes to show a box of the scene. */
  include(box) {
    const shift = (start, end, offset, size) => {
      const before = STAGE_MARGIN - (start * this.zoom + offset);
      const after = size - STAGE_MARGIN - (end * this.zoom + offset);
      return Math.max(before, Math.min(0, after));
    };
    this.moveBy(
      shift(box.left, box.right, this.x, this.stage.clientWidth),
      shift(box.top, box.bottom, this.y, this.stage.clientHeight),
    );
  }

  pointOf(event) {
    const corner = this.stage.getBoundingClientRect();
    return { x: event.clientX - corner.left, y: event.clientY - corner.top };
  }

  press(event) {
    if (event.button === 0) this.pointers.set(event.pointerId, this.pointOf(event));
  }

  drag(event) {
    const from = this.pointers.get(event.pointerId);
    if (!from) return;
    const to = this.pointOf(event);
    if (!this.stage.hasPointerCapture(event.pointerId)) {
      if (Math.hypot(to.x - from.x, to.y - from.y) < CLICK_SLACK) return;
      // From here on the stage gets the events, so that letting go clicks nothing.
      this.stage.setPointerCapture(event.pointerId);
    }
    const other = [...this.pointers.values()].find((point) => point !== from);
    this.pointers.set(event.pointerId, to);
    if (!other) return this.moveBy(to.x - from.x, to.y - from.y);
    const reach = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
    this.zoomBy(reach(to) / reach(from), other.x, other.y);
  }

  wheel(event) {
    const before = this.zoom;
    const { x, y } = this.pointOf(event);
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A pinch on a touchpad arrives as small steps with the control key held.
    this.zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)), x, y);
    // At the end of the range the wheel is the page's again.
    if (this.zoom !== before || event.ctrlKey) event.preventDefault();
  }
}
