// How Xiangqi looks. Neighbouring points are one unit apart.
import { byId, svg } from "./dom.js";

// The places of the notations in a move's texts.
export const [COORDINATES, WXF, CHINESE] = ["0", "1", "2"];

const SIDES = [
  { name: "Red", colour: "#c8281e" },
  { name: "Black", colour: "#1e2430" },
];

/** @type {Record<string, [name: string, letter: string, red: string, black: string]>} */
const KINDS = {
  k: ["general", "K", "帥", "將"],
  a: ["advisor", "A", "仕", "士"],
  b: ["elephant", "E", "相", "象"],
  n: ["horse", "H", "馬", "馬"],
  r: ["chariot", "R", "車", "車"],
  c: ["cannon", "C", "炮", "砲"],
  p: ["soldier", "P", "兵", "卒"],
};

const spots = Array.from({ length: 90 }, (_, point) => {
  const [file, rank] = [point % 9, Math.floor(point / 9)];
  return { x: file - 4, y: 4.5 - rank, name: "abcdefghi"[file] + rank };
});

const centred = { "text-anchor": "middle", "dominant-baseline": "central" };

/**
 * Red is dark on light and Black is light on dark, so that colour is not needed to tell them apart.
 * @param {number} side
 * @param {string} text
 */
function disc(side, text) {
  const [face, ink] = side === 0 ? ["#fdf3dc", SIDES[0].colour] : [SIDES[1].colour, "#fdf3dc"];
  return svg(
    "g",
    {},
    svg("circle", { r: 0.44, fill: face, stroke: "#8a6a3c", "stroke-width": 0.02 }),
    svg("circle", { r: 0.37, fill: "none", stroke: ink, "stroke-width": 0.025 }),
    svg("text", { ...centred, fill: ink, "font-size": 48, "font-weight": 700, transform: "scale(.01)" }, text),
  );
}

/**
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function words(text, x, y, size) {
  return svg(
    "text",
    { ...centred, fill: "#6b4420", "font-size": size, transform: `translate(${x},${y}) scale(.01)` },
    text,
  );
}

/**
 * In WXF and in Chinese, each side counts the files from its own right.
 * @param {number} turn
 */
function edgeLabels(turn) {
  const notation = byId("notation").value;
  const firstRank = spots.slice(0, 9);
  if (notation === COORDINATES) {
    return [
      ...firstRank.map(({ x, name }) => words(name[0], turn * x, 5.07, 22)),
      ...spots.filter(({ x }) => x === -4).map(({ y, name }) => words(name[1], -4.58, turn * y, 22)),
    ];
  }
  const redNumerals = notation === CHINESE ? "一二三四五六七八九" : "123456789";
  return firstRank.flatMap(({ x }, file) => [
    words(redNumerals[8 - file], turn * x, turn * 5.07, 22),
    words(String(file + 1), turn * x, -turn * 5.07, 22),
  ]);
}

/** @type {import("./board.js").Look} */
export const xiangqi = {
  box: "-4.8 -5.3 9.6 10.6",
  spots,

  background() {
    const ranks = spots.filter(({ x }) => x === -4).map(({ y }) => `M-4,${y}h8`);
    const files = spots.slice(0, 9).map(({ x }) => (Math.abs(x) === 4 ? `M${x},-4.5v9` : `M${x},-4.5v4m0,1v4`));
    const palaces = [-4.5, 2.5].map((y) => `M-1,${y}l2,2m0,-2l-2,2`);
    const [left, right] = byId("letters").checked ? ["CHU RIVER", "HAN BORDER"] : ["楚　河", "漢　界"];
    return [
      svg("rect", {
        x: -4.75,
        y: -5.25,
        width: 9.5,
        height: 10.5,
        rx: 0.3,
        fill: "#e3bd83",
        stroke: "#7d5127",
        "stroke-width": 0.1,
      }),
      svg("rect", { x: -4, y: -0.5, width: 8, height: 1, fill: "#b9cdbd", opacity: 0.6 }),
      svg("path", {
        d: [...ranks, ...files, ...palaces].join(""),
        fill: "none",
        stroke: "#6b4420",
        "stroke-width": 0.03,
      }),
      words(left, -2, 0, 42),
      words(right, 2, 0, 42),
    ];
  },

  labels: edgeLabels,

  seat: (side) => ({ name: SIDES[side].name, colour: side === 0 ? "#ff6b5e" : "#c9d1e0", badge: disc(side, "") }),

  pieces({ position, check, toMove }) {
    const rows = position.split(" ")[0].split("/").reverse();
    return [...rows.join("").replace(/\d/g, (gap) => ".".repeat(Number(gap)))].map((letter) => {
      if (letter === ".") return null;
      const side = letter in KINDS ? 1 : 0;
      const [kind, western, ...characters] = KINDS[letter.toLowerCase()];
      return {
        name: `${SIDES[side].name} ${kind}`,
        picture: disc(side, byId("letters").checked ? western : characters[side]),
        inCheck: check && kind === "general" && side === toMove,
      };
    });
  },

  route: ({ from, to }) => [from, to],
  isJump: () => false,
  moveName: (move) => move.texts[Number(byId("notation").value)],
  moveNumber: (ply) => `${Math.floor(ply / 2) + 1}${ply % 2 ? "…" : "."}`,
};
