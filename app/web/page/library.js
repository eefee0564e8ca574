// Browsing a dataset or a tournament.
import { ask } from "./api.js";
import { byId, listButton, reporting } from "./dom.js";

/** @typedef {{number: number, names: string[], winner: number, ending: string, length: number}} Listing */

const PAGE = 10;

/**
 * @param {number} size
 * @param {(story: import("./api.js").Story) => unknown} open
 */
export async function connectLibrary(size, open) {
  let first = 0;

  /** @param {number} number */
  const openGame = (number) => reporting(async () => open(await ask("game", { number })));

  /** @param {number} number */
  async function list(number) {
    first = Math.max(0, Math.min(number, size - 1));
    /** @type {Listing[]} */
    const games = await ask("games", { number: first });
    byId("games").replaceChildren(
      ...games.map(({ number, names, winner, ending, length }) =>
        listButton(
          () => openGame(number),
          `${number}. ${names.join(" · ")} — ${winner < 0 ? ending : `seat ${winner + 1} won`}, ${length} moves`,
        ),
      ),
    );
  }

  byId("library").hidden = false;
  byId("library-size").textContent = `of ${size.toLocaleString("en")}`;
  byId("game-number").max = String(size - 1);
  byId("earlier-games").addEventListener("click", () => reporting(() => list(first - PAGE)));
  byId("later-games").addEventListener("click", () => reporting(() => list(first + PAGE)));
  byId("library-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const number = byId("game-number").valueAsNumber;
    reporting(() => Promise.all([openGame(number), list(number)]));
  });
  await list(0);
}
