// Saved chats, in IndexedDB: localStorage's five megabytes would be full after a few pictures.
// A chat is {id, title, updated, turns}. Later releases must open tests/fixtures/saved_chat.json.

const database = new Promise((resolve, reject) => {
  const opening = indexedDB.open("atlas-chat", 1);
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore("chats", { keyPath: "id" }).createIndex("listing", ["updated", "title"]);
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => reject(opening.error);
});

/** Run one transaction, and give what `work` returned once it is on disk. */
async function transact(mode, work) {
  const transaction = (await database).transaction("chats", mode);
  const result = work(transaction.objectStore("chats"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(result);
    transaction.onabort = () => reject(transaction.error);
  });
}

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

const saved = {
  /** Newest first. Only the index is read, however large the chats are. */
  list: () =>
    transact("readonly", (chats) => {
      const found = [];
      chats.index("listing").openKeyCursor(null, "prev").onsuccess = ({ target: { result: cursor } }) => {
        if (!cursor) return;
        found.push({ id: cursor.primaryKey, title: cursor.key[1] });
        cursor.continue();
      };
      return found;
    }),

  read: async (id) => (await transact("readonly", (chats) => chats.get(id))).result,

  write: (chat) =>
    transact("readwrite", (chats) => {
      chats.get(chat.id).onsuccess = ({ target: { result: stored } }) => {
        // Another tab has added to this chat. Keep both, rather than write over its turns.
        if (stored && stored.updated > chat.updated) chat.id = newId();
        chats.put(Object.assign(chat, { updated: Date.now() }));
      };
    }),

  remove: (id) => transact("readwrite", (chats) => chats.delete(id)),
};
