// @ts-check
// What has been typed, and has not yet reached the server. Each entry is a whole request, with the
// text that it was typed over, so it can be sent at any later time. The browser stores them, and
// whichever page is open on this tree takes over those of a page that has gone.

const PREFIX = "pardner typing ";

export class Outbox {
  /** {name, given, isEntered}, and while its field exists, {isAlive, onAnswer}. */
  #entries = new Map();
  #key = PREFIX + crypto.randomUUID();

  /** `tree()` gives the id of the tree that is being edited. */
  constructor(tree, onChange) {
    this.tree = tree;
    this.onChange = onChange;
    // A page holds the lock of that name for as long as it lasts.
    navigator.locks.request(this.#key, () => new Promise(() => {}));
    const watched = new Set([this.#key]);
    const watch = (key) => {
      if (!key?.startsWith(PREFIX) || watched.has(key)) return;
      watched.add(key);
      navigator.locks.request(key, () => this.#inherit(key));
    };
    withStorage((storage) => Object.keys(storage).forEach(watch));
    addEventListener("storage", ({ key }) => watch(key));
    addEventListener("beforeunload", (event) => this.size && event.preventDefault());
  }

  get size() {
    return this.#entries.size;
  }

  has(key) {
    return this.#entries.has(key);
  }

  /** It goes on naming the place where the typing began. */
  put(key, entry) {
    const { base, address } = (this.#entries.get(key) ?? entry).given;
    this.#entries.set(key, { ...entry, given: { ...entry.given, base, address } });
    this.#store();
  }

  enter(key) {
    if (this.has(key)) this.#entries.get(key).isEntered = true;
  }

  drop(key) {
    if (this.#entries.delete(key)) this.#store();
  }

  /** Sends what has been entered, and what has lost its field. `send` gives the server's reply. */
  async flush(send) {
    for (const [key, entry] of [...this.#entries]) {
      if (this.#entries.get(key) !== entry || (!entry.isEntered && entry.isAlive?.())) continue;
      const { name, given } = entry;
      // A new name is declared only when the user says so.
      const isUnwanted = name === "declare" && !entry.isEntered;
      let reply = isUnwanted ? { refused: "it was not entered" } : await send(name, given);
      if (reply.refused && !reply.isSilent && !entry.isAlive?.()) {
        const reason = `What you typed is not in the file, as ${reply.refused}.`;
        reply = await send("set_aside", { ...given, text: given.text ?? given.name, reason });
      }
      if (reply.isSilent) return;
      const latest = this.#entries.get(key);
      const place = placeAfter(name, given, reply);
      if (latest === entry && reply.refused) entry.isEntered = false;
      else if (latest === entry) this.#entries.delete(key);
      else if (latest) Object.assign(latest.given, place);
      this.#store();
      entry.onAnswer?.(reply, place);
    }
  }

  #inherit(key) {
    withStorage((storage) => {
      const { tree, entries } = JSON.parse(storage.getItem(key) ?? "{}");
      if (tree !== this.tree()) return;
      entries.forEach((entry, index) => this.#entries.set(`${key} ${index}`, entry));
      this.#store();
      storage.removeItem(key);
    });
  }

  #store() {
    withStorage((storage) => {
      const stored = { tree: this.tree(), entries: [...this.#entries.values()] };
      if (this.size) storage.setItem(this.#key, JSON.stringify(stored));
      else storage.removeItem(this.#key);
    });
    this.onChange();
  }
}

/** What more typing in the same field is made on, once this request has been answered. */
function placeAfter(name, given, { refused, followed, files }) {
  if (name === "write" && !refused) return { base: given.text };
  const file = followed && files.find((each) => each.path === given.file);
  return file ? { base: file.text, address: followed } : {};
}

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // It is full, or switched off. The page still asks before it is left.
  }
}
