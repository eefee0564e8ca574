// Browsing a dataset or a tournament.
import { ask } from "./api.js";
import { byId, html, listButton, offer, reporting } from "./dom.js";
import { describeSeat } from "./seats.js";

/**
 * @import {Setup, Story} from "./api.js"
 * @typedef {{number: number, names: string[], winner: number, ending: string, length: number}} Listing
 * @typedef {{name: string, outcomes: number[], ratings: {seats: number, elo: number, margin: number}[]}} Standing
 */

const PAGE = 10;

/** @param {Standing[]} standings */
function showStandings(standings) {
  const isRated = standings.some(({ ratings }) => ratings.length > 0);
  const rows = standings.map(({ name, outcomes, ratings }) => {
    const elo = ratings.map(({ seats, elo, margin }) => {
      const rating = margin > 0 ? `${elo < 0 ? "−" : "+"}${Math.abs(elo).toFixed(0)} ± ${margin.toFixed(0)}` : "0";
      return ratings.length > 1 ? `${rating} at ${seats}` : rating;
    });
    const cells = [name, ...(isRated ? [elo.join("\n")] : []), ...outcomes.map((count) => count.toLocaleString("en"))];
    return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
  });
  byId("elo-title").hidden = !isRated;
  byId("standings").replaceChildren(...rows);
  offer(byId("player-filter"), ["", ...standings.map(({ name }) => name)], "", (name) => name || "Any");
}

/**
 * @param {Setup} setup
 * @param {{game: string, size: number}} library
 * @param {(story: Story) => unknown} open
 */
export function connectLibrary(setup, { game, size }, open) {
  const attempt = (/** @type {() => unknown} */ action) => reporting(action, byId("library-error"));
  let first = 0;

  /** @param {number} number */
  async function openGame(number) {
    const story = await ask("game", { number });
    byId("library").close();
    await reporting(() => open(/** @type {Story} */ (story)));
  }

  /** @param {Listing} listing */
  function describe({ number, names, winner, ending, length }) {
    const colour = winner < 0 ? undefined : describeSeat(game, setup.games[game][0].homes[names.length], winner);
    const result = colour ? `${colour.name} won${ending === "win" ? "" : ` (${ending})`}` : ending;
    return `${number}. ${names.join(" · ")} — ${result}, ${length} moves`;
  }

  /** @param {number} from */
  async function list(from) {
    const filter = () => ({ player: byId("player-filter").value, result: byId("result-filter").value });
    const asked = filter();
    /** @type {{total: number, games: Listing[]}} */
    const { total, games } = await ask("games", { number: Math.max(from, 0), ...asked });
    if (JSON.stringify(asked) !== JSON.stringify(filter())) return;
    first = Math.max(from, 0);
    byId("games").replaceChildren(
      ...games.map((one) => listButton(() => attempt(() => openGame(one.number)), describe(one))),
    );
    byId("library-size").textContent = `${total.toLocaleString("en")} of ${size.toLocaleString("en")}`;
    byId("earlier-games").disabled = first === 0;
    byId("later-games").disabled = first + PAGE >= total;
  }

  offer(byId("result-filter"), ["", "won", "drawn", "lost", "unfinished"], "", (result) => result || "Any");
  byId("game-number").max = String(size - 1);
  byId("open-library").hidden = false;
  byId("open-library").addEventListener("click", () => byId("library").showModal());
  byId("close-library").addEventListener("click", () => byId("library").close());
  for (const id of ["player-filter", "result-filter"])
    byId(id).addEventListener("change", () => attempt(() => list(0)));
  byId("earlier-games").addEventListener("click", () => attempt(() => list(first - PAGE)));
  byId("later-games").addEventListener("click", () => attempt(() => list(first + PAGE)));
  byId("library-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const number = byId("game-number").valueAsNumber;
    byId("player-filter").value = byId("result-filter").value = "";
    attempt(() => Promise.all([openGame(number), list(number)]));
  });
  attempt(() =>
    Promise.all([list(0), ask("standings").then((standings) => showStandings(/** @type {Standing[]} */ (standings)))]),
  );
}
