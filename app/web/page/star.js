// How Chinese Checkers looks, on the star and on the diamonds. Neighbouring holes are one unit apart.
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

/**
 * Hole 0 is at the bottom.
 * @param {number[]} rows Their lengths.
 */
function spotsOf(rows) {
  const middle = (rows.length - 1) / 2;
  return rows
    .flatMap((length, row) =>
      Array.from({ length }, (_, place) => ({ x: (length - 1) / 2 - place, y: (middle - row) * ROW_HEIGHT })),
    )
    .map((spot, hole) => ({ ...spot, name: `Hole ${hole}` }));
}

/**
 * A shape, swollen by half the width on every side.
 * @param {string} d
 * @param {string} colour
 * @param {number} width
 */
function patch(d, colour, width, more = {}) {
  return svg("path", { d, fill: colour, stroke: colour, "stroke-width": width, "stroke-linejoin": "round", ...more });
}

/**
 * @param {number[]} rows
 * @param {string} outline Of the wood, which is this and the same turned half round.
 * @param {string} home The outline of point 0.
 * @param {number[]} points
 * @returns {import("./board.js").Look}
 */
function lookOf(rows, outline, home, points) {
  const spots = spotsOf(rows);
  const [right, bottom] = [(Math.max(...rows) - 1) / 2 + 0.9, spots[0].y + 0.87];
  return {
    box: `${-right} ${-bottom} ${2 * right} ${2 * bottom}`,
    spots,

    background() {
      const wood = (/** @type {string} */ colour, /** @type {number} */ width) =>
        [0, 180].map((turn) => patch(outline, colour, width, { transform: `rotate(${turn})` }));
      const homes = points.map((point) =>
        patch(home, COLOURS[point].colour, 0.95, { opacity: 0.3, transform: `rotate(${60 * point})` }),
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
      return [shine, ...wood("#7d5127", 1.65), ...wood("#d6ab72", 1.4), ...homes, ...holes];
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
}

const TIP = 8 * ROW_HEIGHT;
export const star = lookOf(
  ROWS,
  `M0,${TIP}L6,${-TIP / 2}H-6Z`,
  `M0,${TIP}L1.5,${5 * ROW_HEIGHT}H-1.5Z`,
  [0, 1, 2, 3, 4, 5],
);

// The holes at the corners of a home, by its number of marbles.
/** @type {Record<number, number[]>} */
const HOME_CORNERS = { 1: [0, 0], 2: [0, 1], 3: [0, 1, 2], 4: [0, 1, 4, 2], 6: [0, 3, 5] };

/**
 * @param {number} side
 * @param {number} marbles
 */
export function diamond(side, marbles) {
  const rows = Array.from({ length: 2 * side - 1 }, (_, row) => side - Math.abs(row + 1 - side));
  const spots = spotsOf(rows);
  const corners = HOME_CORNERS[marbles].map((hole) => `${spots[hole].x},${spots[hole].y}`);
  return lookOf(rows, `M0,${spots[0].y}L${(side - 1) / 2},0H${(1 - side) / 2}Z`, `M${corners.join("L")}Z`, [0, 3]);
}
