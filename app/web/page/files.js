// Saving, loading and pasting.
import { ask } from "./api.js";
import { byId, html, reporting } from "./dom.js";
import { linkTo } from "./link.js";

/** @import {Story} from "./api.js" */

/**
 * @param {() => {story: Story, names: string[], position: string, cursor: number}} current
 * @param {(story: Story) => unknown} open
 */
export function connectFiles(current, open) {
  /**
   * @param {string} id
   * @param {string} event
   * @param {() => unknown} action
   */
  const on = (id, event, action) => byId(id).addEventListener(event, () => reporting(action, byId("load-error")));

  /** @param {string} text */
  async function load(text) {
    await open(await ask("load", { ...current().story, moves: [], text }));
    byId("files").close();
  }

  on("open-files", "click", () => {
    const { story, position, cursor } = current();
    byId("position").value = position;
    byId("position-link").value = linkTo(
      { game: story.game, rules: story.rules, seats: story.seats, start: position, moves: [] },
      0,
    );
    byId("game-link").value = linkTo(story, cursor);
    byId("files").showModal();
  });

  on("save", "click", async () => {
    const { story, names } = current();
    /** @type {{extension: string, text: string}} */
    const { extension, text } = await ask("save", { ...story, names });
    const href = URL.createObjectURL(new Blob([text]));
    html("a", { href, download: `${story.game}.${extension}` }).click();
    URL.revokeObjectURL(href);
  });

  on("load", "click", () => load(byId("pasted").value));

  on("file", "change", async () => {
    const [file] = byId("file").files ?? [];
    byId("file").value = "";
    if (file) await load(await ask("decode", file.slice(0, file.size, "application/octet-stream")));
  });
}
