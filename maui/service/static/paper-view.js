// The open paper. Rows are drawn once and never change their size, so no button moves under a press.
import { $, arrange, setText } from "./dom.js";
import { isKept } from "./paper.js";
import { dim, drawText, light } from "./text-view.js";

const why = (row) => (row.isOwn ? "your own tag" : row.reasons?.join(" · ") ?? "");

export class PaperView {
  #items = new WeakMap();

  constructor(actions) {
    this.actions = actions;
  }

  // Before its suggestions have come.
  begin(paper) {
    this.isLoading = true;
    $("title").value = paper.title;
    $("new-tag").value = paper.typed;
    setText($("why"), "");
    drawText(paper.text ?? "", []);
  }

  finish(paper) {
    this.isLoading = false;
    drawText(paper.text ?? "", paper.rows);
    $("tags").scrollTop = 0;
  }

  draw(paper) {
    this.paper = paper;
    $("welcome").hidden = paper !== null;
    $("review").hidden = paper === null;
    if (!paper) return;
    $("panel").hidden = $("title").disabled = Boolean(paper.problem);
    if (paper.problem) setText($("text"), paper.problem);
    if ($("new-tag").value !== paper.typed) $("new-tag").value = paper.typed;
    setText($("facts"), [paper.name, paper.keywords && `Its keywords: ${paper.keywords}`].filter(Boolean).join(" · "));
    $("tags").ariaBusy = this.isLoading;
    arrange($("tags"), this.isLoading ? [] : paper.rows.map((row) => this.#item(row)));
    dim((row) => paper.stateOf(row.tag) === "rejected");
    const state = paper.saving ? "Saving…" : paper.isChanged ? "Not saved yet." : paper.version ? "Saved." : "";
    setText($("outcome"), paper.error || state);
    $("outcome").className = paper.error ? "error" : "";
  }

  focus() {
    ($("tags").firstElementChild ?? $("new-tag")).focus();
  }

  #item(row) {
    if (!this.#items.has(row)) this.#items.set(row, this.#newItem(row));
    const item = this.#items.get(row);
    const state = this.paper.stateOf(row.tag);
    item.className = state ?? "";
    item.querySelector(".accept").ariaPressed = isKept(state);
    item.querySelector(".reject").ariaPressed = state === "rejected";
    return item;
  }

  #newItem(row) {
    const item = $("tag-row").content.firstElementChild.cloneNode(true);
    const part = (name) => item.querySelector(`.${name}`);
    part("label").textContent = row.tag;
    part("score").textContent = row.score?.toFixed(2) ?? "";
    for (const [name, verdict] of [["accept", "accepted"], ["reject", "rejected"]]) {
      part(name).ariaLabel = `${name} ${row.tag}`;
      part(name).onclick = () => this.actions.decide(row, verdict);
    }
    item.addEventListener("focusin", () => {
      light(row);
      setText($("why"), why(row));
    });
    item.onkeydown = (event) => {
      const action = {
        a: () => (this.actions.decide(row, "accepted"), item.nextElementSibling?.focus()),
        r: () => (this.actions.decide(row, "rejected"), item.nextElementSibling?.focus()),
        t: () => $("new-tag").focus(),
        n: () => event.repeat || this.actions.saveAndGoOn(),
        arrowdown: () => (item.nextElementSibling ?? $("new-tag")).focus(),
        arrowup: () => item.previousElementSibling?.focus(),
      }[event.key.toLowerCase()];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    return item;
  }
}
