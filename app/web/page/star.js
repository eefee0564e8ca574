// How Chinese Checkers looks. Neighbouring holes are one unit apart.
import { byId, svg } from "./dom.js";

const ROWS = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];
const ROW_HEIGHT = Math.sqrt(3) / 2;

// By home point. Each has a mark of its own, so that colour is not needed to tell them apart.
const COLOURS = [
  { name: "Green", colour: "#1fa85a", mark: "M-.13,0a.13,.13 0 1 0 .26,0a.13,.13 0 1 0-.26,0" },
  { name: "Yellow", colour: "#e0a800", mark: "M0,-.19L.17,.12H-.17Z" },
  { name: "Purple", colour: "#9557e0", mark: "M-.13,-.13h.26v.26h-.26Z" },
  { name: "Red", colour: "#e0413a", mark: "M0,-.2L.16,0 0,.2-.16,0Z" },
  { name: "Blue", colour: "#2f83e8", mark: "M-.05,-.18h.1v.13h.13v.1h-.13v.13h-.1v-.13h-.13v-.1h.13Z" },
  { name: "Grey", colour: "#727c8c", mark: "M-.19,-.05h.38v.1h-.38Z" },
];

// Hole 0 is at the bottom.
const spots = ROWS.flatMap((length, row) =>
  Array.from({ length }, (_, place) => ({ x: (length - 1) / 2 - place, y: (8 - row) * ROW_HEIGHT })),
).map((spot, hole) => ({ ...spot, name: `Hole ${hole}` }));

/** @param {number} point */
function marble(point) {
  return svg(
    "g",
    {},
    svg("circle", { r: 0.41, fill: COLOURS[point].colour }),
    svg("circle", { r: 0.41, fill: "url(#shine)" }),
    svg("path", { d: COLOURS[point].mark, fill: "#fff", opacity: 0.92 }),
  );
}

/** @type {import("./board.js").Look} */
export const star = {
  box: "-6.9 -7.8 13.8 15.6",
  spots,

  background() {
    const tip = 8 * ROW_HEIGHT;
    const triangle = { d: `M0,${tip}L6,${-tip / 2}H-6Z`, "stroke-linejoin": "round" };
    const wood = (/** @type {string} */ colour, /** @type {number} */ width) =>
      [0, 180].map((turn) =>
        svg("path", { ...triangle, fill: colour, stroke: colour, "stroke-width": width, transform: `rotate(${turn})` }),
      );
    const points = COLOURS.map(({ colour }, point) =>
      svg("path", {
        d: `M0,${tip}L1.5,${5 * ROW_HEIGHT}H-1.5Z`,
        fill: colour,
        stroke: colour,
        "stroke-width": 0.95,
        "stroke-linejoin": "round",
        opacity: 0.3,
        transform: `rotate(${60 * point})`,
      }),
    );
    const shine = svg(
      "radialGradient",
      { id: "shine", cx: 0.35, cy: 0.28, r: 0.8 },
      svg("stop", { offset: 0, "stop-color": "#fff9" }),
      svg("stop", { offset: 0.4, "stop-color": "#fff0" }),
      svg("stop", { offset: 1, "stop-color": "#0007" }),
    );
    const holes = spots.map(({ x, y }) =>
      svg("circle", { cx: x, cy: y, r: 0.2, fill: "#5b3d21", stroke: "#f0d3a4", "stroke-width": 0.04 }),
    );
    return [shine, ...wood("#7d5127", 1.65), ...wood("#d6ab72", 1.4), ...points, ...holes];
  },

  labels: (turn) =>
    (byId("hole-numbers").checked ? spots : []).map(({ x, y }, hole) =>
      svg("text", { class: "hole-number", transform: `translate(${turn * x},${turn * y}) scale(.01)` }, String(hole)),
    ),

  seat: (seat, homes) => ({ ...COLOURS[homes[seat]], badge: marble(homes[seat]) }),

  pieces({ position, homes }) {
    return spots.map((_, hole) => {
      const point = homes[Number(position[hole])];
      return point === undefined ? null : { name: `${COLOURS[point].name} marble`, picture: marble(point) };
    });
  },

  route: (move) => (move.texts[0] === "pass" ? [] : move.texts[0].split("-").map(Number)),

  isJump: ({ from, to, texts }) =>
    texts[0].split("-").length > 2 || Math.hypot(spots[from].x - spots[to].x, spots[from].y - spots[to].y) > 1.5,

  moveName: (move) => move.texts[0],
  moveNumber: (ply) => `${ply + 1}.`,
};
