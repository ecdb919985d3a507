// The list of papers, a page at a time, and of libraries.
import { address } from "./api.js";
import { $, arrange, element, setText } from "./dom.js";

const PAGE = 100;
const count = (number) => number.toLocaleString("en");

function noteOn(paper) {
  if (paper.problem) return paper.problem;
  if (paper.isChanged) return "not saved yet";
  return paper.version ? paper.having("accepted", "added").join(", ") || "no tags" : "to review";
}

export class QueueView {
  #page = 0;
  #items = new WeakMap();
  #libraries = "";

  constructor(actions) {
    this.actions = actions;
    $("search").oninput = () => this.#turnTo(0);
    $("earlier").onclick = () => this.#turnTo(this.#page - 1);
    $("later").onclick = () => this.#turnTo(this.#page + 1);
  }

  draw(queue, current) {
    Object.assign(this, { queue, current });
    const found = queue.matching($("search").value);
    this.#page = Math.max(Math.min(this.#page, Math.ceil(found.length / PAGE) - 1), 0);
    const first = this.#page * PAGE;
    const shown = found.slice(first, first + PAGE);
    arrange($("papers"), shown.map((paper) => this.#item(paper)));
    const saved = queue.papers.filter((paper) => paper.version).length;
    const failed = queue.papers.filter((paper) => paper.problem).length;
    const progress = `${count(saved)} of ${count(queue.papers.length - failed)} saved${failed ? `, ${count(failed)} failed` : ""}`;
    setText($("progress"), $("search").value.trim() ? `${count(found.length)} found` : progress);
    setText($("range"), `${count(first + 1)} to ${count(first + shown.length)}`);
    $("pages").hidden = found.length <= PAGE;
    $("earlier").disabled = first === 0;
    $("later").disabled = first + PAGE >= found.length;
    this.#drawExports();
  }

  reveal(paper) {
    const place = this.queue.matching($("search").value).indexOf(paper);
    if (place < 0) return;
    this.#page = Math.floor(place / PAGE);
    this.draw(this.queue, this.current);
    const [list, item] = [$("papers"), this.#items.get(paper)];
    list.scrollTop = Math.min(item.offsetTop, Math.max(list.scrollTop, item.offsetTop + item.offsetHeight - list.clientHeight));
  }

  #turnTo(page) {
    this.#page = page;
    this.draw(this.queue, this.current);
    $("papers").scrollTop = 0;
  }

  #item(paper) {
    if (!this.#items.has(paper)) {
      const button = element("button", { onclick: () => this.actions.open(paper) }, element("span"), element("small"));
      this.#items.set(paper, element("li", {}, button));
    }
    const item = this.#items.get(paper);
    const button = item.firstChild;
    item.className = paper.problem ? "failed" : paper.isChanged ? "changed" : paper.version ? "saved" : "";
    button.setAttribute("aria-current", paper === this.current);
    button.title = [paper.title, paper.name].join("\n").trim();
    setText(button.firstChild, paper.title || "A text");
    setText(button.lastChild, noteOn(paper));
    return item;
  }

  #drawExports() {
    const { user, libraries } = this.queue;
    for (const format of ["csv", "bib"]) $(`export-${format}`).href = address(`posts.${format}`, { user });
    if (this.#libraries === (this.#libraries = JSON.stringify(libraries))) return;
    $("libraries").replaceChildren(...libraries.map((library) => element("li", {},
      element("a", { href: address(`libraries/${library.number}`, { user }), download: "" }, `Export ${library.name}`),
      element("button", { ariaLabel: `Remove ${library.name}`, title: "Remove", onclick: () => this.actions.removeLibrary(library) }, "✕"),
    )));
  }
}
