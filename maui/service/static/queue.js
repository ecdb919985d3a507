// One user's papers and libraries, in the order given.
import { request } from "./api.js";
import { Paper } from "./paper.js";

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const keyOf = (paper) => paper.id ?? paper.number;

export class Queue {
  papers = [];
  libraries = [];
  #loading = Promise.resolve();

  constructor(user) {
    this.user = user;
  }

  // One at a time, so that an old list never follows a new one.
  load() {
    this.#loading = this.#loading.catch(() => {}).then(() => this.#load());
    return this.#loading;
  }

  async #load() {
    const { papers, libraries } = await request("GET", "papers", { query: { user: this.user } });
    const known = new Map(this.papers.map((paper) => [keyOf(paper), paper]));
    this.papers = papers.map((facts) => (known.get(keyOf(facts)) ?? new Paper()).update(facts));
    const listed = new Set(this.papers);
    this.papers.push(...[...known.values()].filter((paper) => paper.isChanged && !listed.has(paper)));
    this.libraries = libraries;
  }

  // The papers that came of a file, a text or a stored document.
  async add(source) {
    const numbers = new Set((await request("POST", "papers", { form: { ...source, user: this.user } })).numbers);
    await this.load();
    return this.papers.filter((paper) => numbers.has(paper.number));
  }

  async remove(paper) {
    await paper.saving;
    await request("DELETE", `papers/${paper.number}`, { query: { user: this.user } }).catch((error) => {
      if (error.status !== 404) throw error;
    });
    this.papers = this.papers.filter((other) => other !== paper);
    await this.load();
  }

  async removeLibrary({ number }) {
    await request("DELETE", `libraries/${number}`, { query: { user: this.user } });
    await this.load();
  }

  matching(search) {
    const words = plain(search).split(/\s+/).filter(Boolean);
    if (!words.length) return this.papers;
    return this.papers.filter((paper) => {
      const text = plain([paper.title, paper.name, paper.keywords, ...paper.having("accepted", "added")].join("\n"));
      return words.every((word) => text.includes(word));
    });
  }

  // The next that waits, or failing that the next at all.
  after(current, search) {
    const found = new Set(this.matching(search).filter((paper) => paper !== current && !paper.problem));
    const place = this.papers.indexOf(current);
    const [later, earlier] = [this.papers.slice(place + 1), this.papers.slice(0, place + 1)].map((part) => part.filter((paper) => found.has(paper)));
    return [...later, ...earlier].find((paper) => !paper.version || paper.isChanged) ?? later[0];
  }
}
