// Who sits where.
import { html, offer, svg } from "./dom.js";
import { diamond, star } from "./star.js";
import { xiangqi } from "./xiangqi.js";

// No player on the server can have an empty name.
export const HUMAN = "";

/** @type {Record<string, import("./board.js").Look>} */
export const LOOKS = { "chinese-checkers": star, xiangqi };

/** @param {{game: string, rules: string}} story */
export function boardLook({ game, rules }) {
  const [name, side, marbles] = rules.split("-");
  return name === "diamond" ? diamond(Number(side), Number(marbles)) : LOOKS[game];
}

/** @param {string} player */
export function playerLabel(player) {
  if (player === HUMAN) return "Human";
  return ["easy", "normal", "hard", "best"].includes(player) ? player[0].toUpperCase() + player.slice(1) : player;
}

/**
 * @param {string} game
 * @param {number[]} homes
 * @param {number} seat
 */
export function describeSeat(game, homes, seat) {
  const { name, colour, badge } = LOOKS[game].seat(seat, homes);
  return {
    name,
    colour,
    badge: svg("svg", { class: "badge", viewBox: "-.46 -.46 .92 .92", "aria-hidden": true }, badge),
  };
}

/**
 * A list to choose from for each seat, which changes `players` in place. A stored game has its players' names instead.
 * @param {{game: string, homes: number[], choices: string[], players: string[], names?: string[]}} table
 * @param {() => void} onChange
 */
export function seatFields({ game, homes, choices, players, names }, onChange = () => {}) {
  return players.map((player, seat) => {
    const { name, badge } = describeSeat(game, homes, seat);
    if (names) return html("p", { class: "chip" }, badge, names[seat] === "unknown" ? name : `${name}: ${names[seat]}`);
    const select = html("select", { "aria-label": name });
    offer(select, [HUMAN, ...choices], player, playerLabel);
    select.addEventListener("change", () => {
      players[seat] = select.value;
      onChange();
    });
    return html("label", {}, badge, name, select);
  });
}
