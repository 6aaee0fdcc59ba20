// The chat's state. Gradio's events call `atlas`, as wired in app.py, and `trigger` fires events in return:
// "input" draws the chat, "submit" asks the server, and "stop" cancels that. `given` comes from look.py.
// A turn is {question, upload, photo, text, messages, note}: what was asked, and what messages.py made of the reply.

const language = navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in given.words) ?? "en";
const words = given.words[language];
const find = (selector) => document.querySelector(selector);
const newChat = () => ({ id: newId(), title: "", updated: 0, turns: [] });

let chat = newChat();
let waiting = null; // The turn that the server is answering.
let clicked = ""; // The example or follow-up last clicked: Gradio tells only Python which it was.
let following = true;
let hidden = 0; // How many of the first turns are not drawn: Gradio copies every message at each change.
let typed = null; // What to put in the textbox at the next draw.

// Only what HTML would misread is escaped, because the edit box shows a question's source.
const toHtml = (text) => text.replace(/&(?=[a-z#])/gi, "&amp;").replace(/<(?=[a-z/!?])/gi, "&lt;");
const fromHtml = (html) => html.replaceAll("&lt;", "<").replaceAll("&amp;", "&");
const block = (text) => ({ type: "text", text });

function messagesOf(turn) {
  const asked = [{ ...block(toHtml(turn.question)), unedited: true }];
  if (turn.photo) asked.push({ type: "file", file: { url: turn.photo, mime_type: "image/jpeg" } });
  const messages = [{ role: "user", content: asked }, ...turn.messages];
  if (turn === waiting || !turn.note) return messages;
  const still = (message) => (message.metadata ? { ...message, metadata: { ...message.metadata, status: "done" } } : message);
  return [...messages.map(still), { role: "assistant", content: [block(`<small class="note">${words[turn.note]}</small>`)] }];
}

function ask({ question, upload, photo }, keep = chat.turns.length) {
  if (waiting) return;
  // Until its reply is whole, the saved turn says that it was cut off, in case the tab closes.
  waiting = { question, upload, photo, text: "", messages: [], note: "cut_off" };
  chat.turns.splice(keep, Infinity, waiting);
  hideEarlier();
  changed();
  trigger("submit");
  following = true;
}

/** Gradio labels a reply with its source, which a screen reader would read out, tags and all. */
function unlabel() {
  for (const reply of document.querySelectorAll("#chat [data-testid=bot][aria-label]")) reply.ariaLabel = null;
}

/** Keep the latest question at the top while its reply grows, until the visitor scrolls. */
function follow() {
  const question = following && [...document.querySelectorAll("#chat .user-row")].at(-1);
  const log = find("#chat [role=log]");
  if (question) log.scrollTop += question.getBoundingClientRect().top - log.getBoundingClientRect().top - 16;
}

/** In steps of ten, so that most turns redraw nothing old. */
function hideEarlier() {
  hidden = Math.max(0, Math.floor(chat.turns.length / 10) * 10 - 10);
}

function end(note) {
  if (!waiting) return;
  waiting.note = note;
  waiting = null;
  changed();
}

function changed() {
  trigger("input");
  chat.title = (chat.turns.find((turn) => turn.question)?.question ?? "…").slice(0, 80);
  store(chat.turns.length ? saved.write(chat) : saved.remove(chat.id));
}

/** Wait for a change to the saved chats, then list them. A visitor is told if the browser refused. */
async function store(change) {
  try {
    await change;
    sessionStorage.setItem("atlas-chat", chat.id);
    find("#chats ul").replaceChildren(...(await saved.list()).map(listItem));
    if (change) find("#unsaved").hidden = true;
  } catch {
    find("#unsaved").hidden = false;
  }
}

function listItem({ id, title }) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const item = make("li", { ariaCurrent: String(id === chat.id) });
  const remove = () => (id === chat.id ? atlas.clear() : store(saved.remove(id)));
  item.append(
    make("button", { textContent: title, title, onclick: async () => open(await saved.read(id)) }),
    make("button", { textContent: "×", ariaLabel: words.delete, onclick: () => confirm(words.confirm) && remove() }),
  );
  return item;
}

function open(other = newChat()) {
  if (other.id !== chat.id) {
    atlas.stop();
    chat = other;
    hideEarlier();
    following = true;
  }
  find("#menu").ariaExpanded = "false";
  trigger("input");
  store();
}

/** The server's cleaned copy of an upload, to show and to save. There is none if it was no photo. */
async function photoOf(file) {
  const response = await fetch(file.url).catch(() => null);
  if (response?.status !== 200) return undefined;
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
}

window.atlas = {
  draw() {
    if (hidden >= chat.turns.length) hideEarlier();
    const earlier = { role: "assistant", content: [block(`<button class="earlier">${words.earlier}</button>`)] };
    const chatbot = {
      value: [...(hidden ? [earlier] : []), ...chat.turns.slice(hidden).flatMap(messagesOf)],
      placeholder: words.welcome,
      examples: words.examples.map((text) => ({ text })),
    };
    const textbox = { placeholder: words.placeholder, submit_btn: !waiting, stop_btn: !!waiting };
    if (typed) textbox.value = typed;
    typed = null;
    return [chatbot, textbox].map((properties) => ({ __type__: "update", ...properties }));
  },

  /** The arguments of `chat` in app.py. One character past the limit is enough to be refused. */
  question() {
    const cut = (text) => [...text.slice(0, 2 * given.characters + 2)].slice(0, given.characters + 1).join("");
    const history = chat.turns.slice(-given.exchanges - 1, -1).flatMap((turn) => [
      { role: "user", content: cut(turn.question) },
      { role: "assistant", content: cut(turn.text) },
    ]);
    const { question, upload } = chat.turns.at(-1);
    return [{ text: cut(question), upload }, history];
  },

  receive(reply) {
    if (!waiting || !reply?.messages) return;
    Object.assign(waiting, JSON.parse(JSON.stringify(reply))); // A plain copy of Gradio's watched object.
    trigger("input");
  },

  finish(reply) {
    atlas.receive(reply);
    end(null);
  },

  fail: () => end("cut_off"),

  stop() {
    if (!waiting) return;
    end("stopped");
    trigger("stop");
  },

  async submit({ text, files: [file] }) {
    if (waiting) return;
    const question = (text ?? "").trim() || (file ? words.photo_question : "");
    const photo = file && (await photoOf(file));
    typed = { text: "", files: [] };
    ask({ question, upload: file?.path, photo });
  },

  pick: () => ask({ question: clicked }),

  retry: () => ask(chat.turns.at(-1), chat.turns.length - 1),

  /** Gradio has replaced the edited question's block, and with it the mark that `messagesOf` left. */
  edit(messages) {
    const asked = messages.filter((message) => message.role === "user").map((message) => message.content[0]);
    const index = asked.findIndex((question) => !question.unedited);
    atlas.stop();
    ask({ question: fromHtml(asked[index].text).trim() }, hidden + index);
  },

  undo() {
    atlas.stop();
    typed = { text: chat.turns.pop().question, files: [] };
    changed();
  },

  clear() {
    atlas.stop();
    chat.turns = [];
    changed();
  },
};

function onClick({ target }) {
  clicked = target.closest("button.option, button.example")?.textContent.trim() ?? clicked;
  // Gradio drops a link's address if it holds the file itself.
  if (target.matches(".download")) target.href = target.querySelector("span")?.textContent ?? target.closest("figure").querySelector("img").src;
  if (target.matches(".byline .copy")) {
    navigator.clipboard.writeText(target.closest(".message-row").querySelector(".answer").innerText);
    target.textContent = words.copied;
  }
  if (target.matches(".earlier")) {
    hidden = 0;
    trigger("input");
  }
  const menu = find("#menu");
  menu.ariaExpanded = String(target === menu ? menu.ariaExpanded !== "true" : menu.ariaExpanded === "true" && !!target.closest("#chats"));
}

async function start() {
  document.addEventListener("click", onClick, true);
  for (const event of ["wheel", "touchmove", "pointerdown"]) document.addEventListener(event, () => (following = false), { passive: true });
  new MutationObserver(() => requestAnimationFrame(() => (unlabel(), follow()))).observe(document.body, { childList: true, subtree: true });
  find("#new-chat").onclick = () => open();
  find("#menu").ariaLabel = words.chats;
  const labels = { "#new-chat": "new_chat", "#chats h2": "chats", "#chats small span": "kept", "#unsaved": "unsaved" };
  for (const [selector, key] of Object.entries(labels)) find(selector).textContent = words[key];
  // A reload comes back to the chat that this tab had open, if the browser lets us read it.
  const reopen = async () => saved.read(sessionStorage.getItem("atlas-chat") ?? "");
  open(await reopen().catch(() => undefined));
}

start();
