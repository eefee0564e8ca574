// Draws a position, and lets a person choose a move with a pointer or the keyboard.
import { byId, svg } from "./dom.js";

/**
 * @import {Move, View} from "./api.js"
 *
 * @typedef {object} Look What sets one game's board apart. Spots are numbered as the server numbers them.
 * @property {string} box
 * @property {{x: number, y: number, name: string}[]} spots
 * @property {() => SVGElement[]} background
 * @property {(turn: number) => SVGElement[]} labels
 * @property {(seat: number, homes: number[]) => {name: string, colour: string, badge: SVGElement}} seat
 * @property {(view: View) => ({name: string, picture: SVGElement, inCheck?: boolean} | null)[]} pieces
 * @property {(move: Move) => number[]} route
 * @property {(move: Move) => boolean} isJump
 * @property {(move: Move) => string} moveName
 * @property {(ply: number) => string} moveNumber
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HOP_MILLISECONDS = 170;
const LEAST_DRAG_PIXELS = 5;

export class Board {
  #root = byId("board");
  #layers = { route: svg("g"), hint: svg("g"), advice: svg("g") };
  /** @type {SVGGElement[]} */
  #cells = [];
  /** @type {(SVGGElement | null)[]} */
  #pictures = [];
  /** @type {Move[]} */
  #offered = [];
  #chosen = -1;
  #look;
  #turn;
  #view;
  #pieces;
  #onMove;

  /**
   * @param {Look} look
   * @param {View} view
   * @param {boolean} flipped
   * @param {(move: Move, isDragged: boolean) => void} onMove
   */
  constructor(look, view, flipped, onMove) {
    this.#look = look;
    this.#view = view;
    this.#turn = flipped ? -1 : 1;
    this.#onMove = onMove;
    this.#pieces = look.pieces(view);
    this.#pictures = this.#pieces.map(
      (piece, spot) => piece && svg("g", { transform: this.#place(spot) }, piece.picture),
    );
    this.#cells = look.spots.map((_, spot) => this.#makeCell(spot));

    const focused = this.#root.querySelector(":focus")?.getAttribute("data-spot");
    this.#root.setAttribute("viewBox", look.box);
    this.#root.replaceChildren(
      svg("g", { "aria-hidden": true }, ...look.background()),
      svg("g", { "aria-hidden": true, class: "piece" }, ...this.#pictures.filter((picture) => picture !== null)),
      ...this.#cells,
      svg("g", { "aria-hidden": true, class: "overlay" }, ...look.labels(this.#turn), ...Object.values(this.#layers)),
    );
    this.#choose(-1);
    if (focused) this.#cells[Number(focused)]?.focus({ preventScroll: true });
  }

  /** @param {Move[]} moves Those that a person may now make. */
  offer(moves) {
    this.#offered = moves;
    this.#choose(-1);
  }

  /**
   * @param {"route" | "hint" | "advice"} layer
   * @param {Move[]} moves Each is drawn fainter than the one before.
   */
  trace(layer, moves) {
    this.#layers[layer].replaceChildren(
      ...moves.map((move, rank) => {
        const stops = this.#look.route(move).map((spot) => this.#at(spot));
        return svg(
          "g",
          { class: layer, opacity: 1 - 0.3 * rank },
          svg("polyline", { class: "path", points: stops.join(" ") }),
          ...stops
            .slice(1)
            .map(([cx, cy], hop) =>
              svg("circle", { cx, cy, r: hop === stops.length - 2 ? 0.17 : 0.11, fill: "currentColor" }),
            ),
        );
      }),
    );
  }

  /** @param {Move} move */
  async animate(move) {
    this.offer([]);
    const picture = this.#pictures[move.from];
    const route = this.#look.route(move);
    if (!picture || route.length === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    picture.parentNode?.append(picture);
    const frames = route.map((spot) => ({
      transform: `translate(${this.#at(spot).join("px,")}px)`,
      easing: "ease-in-out",
    }));
    await picture.animate(frames, { duration: HOP_MILLISECONDS * (route.length - 1), fill: "forwards" }).finished;
  }

  /** @param {number} spot */
  #at(spot) {
    const { x, y } = this.#look.spots[spot];
    return [this.#turn * x, this.#turn * y];
  }

  /** @param {number} spot */
  #place(spot) {
    return `translate(${this.#at(spot)})`;
  }

  /** @param {number} spot */
  #movesTo(spot) {
    return this.#offered.filter(({ from, to }) => from === this.#chosen && to === spot);
  }

  /** @param {number} spot */
  #makeCell(spot) {
    const cell = svg(
      "g",
      { role: "button", "data-spot": spot, transform: this.#place(spot) },
      svg("circle", { r: 0.48 }),
    );
    cell.addEventListener("click", () => this.#press(spot));
    cell.addEventListener("pointerdown", (event) => this.#drag(spot, event));
    // With the focus on a spot, the arrow keys would not step through the game.
    cell.addEventListener("mousedown", (event) => event.preventDefault());
    cell.addEventListener("keydown", (event) => this.#type(spot, event));
    for (const name of ["pointerenter", "focus"])
      cell.addEventListener(name, () => this.trace("route", this.#movesTo(spot)));
    for (const name of ["pointerleave", "blur"]) cell.addEventListener(name, () => this.trace("route", []));
    return cell;
  }

  /** @param {number} spot */
  #press(spot) {
    const [move] = this.#movesTo(spot);
    if (move) this.#onMove(move, false);
    else this.#choose(spot !== this.#chosen && this.#offered.some(({ from }) => from === spot) ? spot : -1);
  }

  /**
   * A press that hardly moves is left to be a click.
   * @param {number} from
   * @param {PointerEvent} press
   */
  #drag(from, press) {
    const picture = this.#pictures[from];
    if (!picture || press.button !== 0 || !this.#offered.some((move) => move.from === from)) return;
    const toBoard = this.#cells[from].ownerSVGElement?.getScreenCTM()?.inverse();
    const pointOf = (/** @type {PointerEvent} */ { x, y }) => new DOMPoint(x, y).matrixTransform(toBoard);
    const listening = new AbortController();
    const { signal } = listening;
    let isDragging = false;

    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (!isDragging && Math.hypot(event.x - press.x, event.y - press.y) < LEAST_DRAG_PIXELS) return;
      if (!isDragging) {
        isDragging = true;
        this.#choose(from);
        picture.parentNode?.append(picture);
      }
      const { x, y } = pointOf(event);
      picture.setAttribute("transform", `translate(${x},${y})`);
    };

    /** @param {PointerEvent} event */
    const drop = (event) => {
      listening.abort();
      if (!isDragging) return;
      const { x, y } = pointOf(event);
      const distances = this.#cells.map((_, spot) => Math.hypot(this.#at(spot)[0] - x, this.#at(spot)[1] - y));
      const nearest = distances.indexOf(Math.min(...distances));
      const [move] = event.type === "pointerup" && distances[nearest] < 0.75 ? this.#movesTo(nearest) : [];
      picture.setAttribute("transform", this.#place(move?.to ?? from));
      if (move) this.#onMove(move, true);
    };

    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", drop, { signal });
    addEventListener("pointercancel", drop, { signal });
  }

  /**
   * @param {number} spot
   * @param {KeyboardEvent} event
   */
  #type(spot, event) {
    if (event.key in ARROWS) this.#cells[this.#neighbour(spot, ARROWS[event.key])].focus();
    else if (event.key === "Enter" || event.key === " ") this.#press(spot);
    else if (event.key === "Escape") this.#choose(-1);
    else return;
    event.preventDefault();
  }

  /**
   * @param {number} from
   * @param {number[]} direction
   */
  #neighbour(from, [right, down]) {
    const [x, y] = this.#at(from);
    const costs = this.#cells.map((_, spot) => {
      const [dx, dy] = [this.#at(spot)[0] - x, this.#at(spot)[1] - y];
      const ahead = dx * right + dy * down;
      return spot === from ? 99 : ahead > 0.1 ? ahead + 1.5 * Math.abs(dx * down - dy * right) : Infinity;
    });
    return costs.indexOf(Math.min(...costs));
  }

  /**
   * Tab visits the pieces that can move, and once one is chosen, the places that it can go.
   * @param {number} chosen
   */
  #choose(chosen) {
    this.#chosen = chosen;
    this.trace("route", []);
    const last = this.#view.played
      .slice(-1)
      .flatMap((move) => (this.#look.route(move).length ? [move.from, move.to] : []));
    this.#cells.forEach((cell, spot) => {
      const [move] = this.#movesTo(spot);
      const piece = this.#pieces[spot];
      const kind = move && (this.#look.isJump(move) ? "jump" : "step");
      const canStart = chosen < 0 ? this.#offered.some(({ from }) => from === spot) : spot === chosen;
      const notes = [
        this.#look.spots[spot].name,
        piece?.name ?? "empty",
        piece?.inCheck && "in check",
        move && `play ${this.#look.moveName(move)}`,
      ];
      cell.setAttribute("aria-label", notes.filter(Boolean).join(", "));
      cell.setAttribute("aria-pressed", String(spot === chosen));
      cell.setAttribute("tabindex", move || canStart || (spot === 0 && this.#offered.length === 0) ? "0" : "-1");
      const ring = spot === chosen ? "chosen" : piece?.inCheck ? "check" : last.includes(spot) ? "last" : "";
      cell.children[0].setAttribute("class", `ring ${ring}`);
      cell.children[1]?.remove();
      if (kind) cell.append(svg("circle", { class: `dot ${kind}`, r: 0.2 }));
    });
  }
}
