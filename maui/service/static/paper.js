// One user's paper: what the service has saved, and what they have decided since.
import { request } from "./api.js";

const STATES = ["accepted", "added", "rejected"];
const alike = (a, b) => a.toLowerCase() === b.toLowerCase();
export const isKept = (state) => state === "accepted" || state === "added";

export class Paper {
  version = ""; // of its post; empty if it has none
  text = null;
  rows = []; // {tag, score, spans, reasons, isOwn}, in the order shown
  typed = ""; // in "Add a tag"
  saving = null;
  error = "";
  #saved = new Map(); // tag: state
  #edits = new Map(); // tag: {state}, where no state takes a decision back
  #unconfirmed = new Set(); // tags of a save that had no answer, and so may have been stored
  #newTitle = null; // until it is stored
  #isRetitled = false;

  // An answer may be older than a save that has finished since it was asked for.
  update({ post, title, ...facts }) {
    Object.assign(this, facts, { title: this.#isRetitled ? this.title : title });
    if (post && !this.saving && post.version > this.version) this.#merge(post);
    return this;
  }

  stateOf(tag) {
    return this.#edits.has(tag) ? this.#edits.get(tag).state : this.#saved.get(tag);
  }

  having(...states) {
    return [...new Set([...this.#saved.keys(), ...this.#edits.keys()])].filter((tag) => states.includes(this.stateOf(tag)));
  }

  get isChanged() {
    return this.typed.trim() !== "" || this.#hasEdits || this.#newTitle !== null || this.#unconfirmed.size > 0;
  }

  get #hasEdits() {
    return [...this.#edits].some(([tag, { state }]) => state !== this.#saved.get(tag));
  }

  // The same verdict again takes it back. One's own tag is never a rejected suggestion.
  decide(row, verdict) {
    const state = row.isOwn ? (verdict === "accepted" ? "added" : undefined) : verdict;
    this.#edits.set(row.tag, { state: state === this.stateOf(row.tag) && !row.isOwn ? undefined : state });
    this.error = "";
  }

  addTyped() {
    const tag = this.typed.trim();
    this.typed = "";
    if (!tag) return;
    const row = this.rows.find((row) => alike(row.tag, tag)) ?? { tag, isOwn: true };
    if (!this.rows.includes(row)) this.rows.push(row);
    if (!isKept(this.stateOf(row.tag))) this.decide(row, "accepted");
  }

  takeEditsFrom(other) {
    [this.#edits, other.#edits] = [new Map([...this.#edits, ...other.#edits]), new Map()];
    [this.typed, other.typed] = [other.typed, ""];
  }

  // Suggestions are asked for afresh, since what was saved meanwhile changes them.
  async suggestions(project) {
    const [latest, tagged] = await Promise.allSettled([
      this.#latest(),
      request("POST", `projects/${encodeURIComponent(project)}/tag`, { form: { document: this.id, user: this.user } }),
    ]);
    if (latest.value) this.update(latest.value);
    this.text = tagged.value?.text ?? this.text;
    this.error = (latest.reason ?? tagged.reason)?.message ?? this.error;
    return tagged.value?.tags ?? [];
  }

  arrangeRows(suggestions) {
    const decided = this.having(...STATES);
    this.rows = suggestions.map((row) => {
      const tag = decided.find((tag) => alike(tag, row.tag)) ?? row.tag;
      return { ...row, tag, isOwn: this.stateOf(tag) === "added" };
    });
    this.#addMissingRows();
  }

  async retitle(title) {
    this.title = this.#newTitle = title;
    this.#isRetitled = true;
    await this.#saveTitle().catch((error) => (this.error = `The title is not saved. ${error.message}`));
  }

  async #saveTitle() {
    const title = this.#newTitle;
    if (title === null) return;
    await request("PATCH", `papers/${this.number}`, { query: { user: this.user }, json: { title } });
    if (title === this.#newTitle) this.#newTitle = null;
  }

  // Whether all is now saved. What is decided on the way is saved too.
  save(project) {
    this.addTyped();
    this.error = "";
    this.saving ??= this.#saveAll(project)
      .then(() => true)
      .catch((error) => ((this.error = `Not saved. ${error.message}`), false))
      .finally(() => (this.saving = null));
    return this.saving;
  }

  async #saveAll(project) {
    if (!this.#hasEdits && (this.version || this.#unconfirmed.size)) await this.#catchUp();
    while (this.#hasEdits) {
      const { version } = this;
      await this.#send(project).catch(async (error) => {
        if (error.status === 409) await this.#catchUp();
        if (this.version === version) throw error;
      });
    }
    await this.#saveTitle();
    if (this.#hasEdits) await this.#saveAll(project);
  }

  async #send(project) {
    this.text ??= (await request("GET", `documents/${this.id}`)).text;
    const sent = new Map(this.#edits);
    const json = { text: this.text, user: this.user, project, replaces: this.version };
    // In case it has left the queue meanwhile, and so joins it anew.
    if (!this.version) Object.assign(json, { name: this.name.slice(0, 500), title: this.title.slice(0, 2000) || null });
    for (const state of STATES) json[state] = this.having(state);
    const post = await request("POST", "posts", { json }).catch((error) => {
      if (!(error.status < 500)) for (const tag of sent.keys()) this.#unconfirmed.add(tag);
      throw error;
    });
    for (const [tag, edit] of sent) if (this.#edits.get(tag) === edit) this.#edits.delete(tag);
    this.number = post.paper;
    this.#take(post);
  }

  async #catchUp() {
    const latest = await this.#latest();
    if ((latest?.post?.version ?? "") === this.version) return this.#unconfirmed.clear();
    if (!latest?.post) {
      this.#edits = new Map(this.having(...STATES).map((tag) => [tag, { state: this.stateOf(tag) }]));
      [this.#saved, this.version] = [new Map(), ""];
      throw new Error("It was removed elsewhere. Save again to bring it back.");
    }
    this.#merge(latest.post);
    if (this.#hasEdits) throw new Error("It was saved elsewhere, and those tags are now here too. Check them, and save again.");
  }

  async #latest() {
    const [latest] = (await request("GET", "papers", { query: { user: this.user, document: this.id } })).papers;
    return latest;
  }

  // An edit that changed nothing here must not undo what was saved elsewhere.
  #merge(post) {
    for (const [tag, { state }] of this.#edits) {
      if (state === this.#saved.get(tag) && !this.#unconfirmed.has(tag)) this.#edits.delete(tag);
    }
    this.#take(post);
  }

  #take(post) {
    this.#saved = new Map(STATES.flatMap((state) => post[state].map((tag) => [tag, state])));
    this.version = post.version;
    this.#unconfirmed.clear();
    if (this.rows.length) this.#addMissingRows();
  }

  #addMissingRows() {
    const missing = this.having(...STATES).filter((tag) => !this.rows.some((row) => row.tag === tag));
    this.rows.push(...missing.map((tag) => ({ tag, isOwn: this.stateOf(tag) === "added" })));
  }
}
