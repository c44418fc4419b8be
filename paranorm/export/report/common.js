// The data, and the pieces that every view is built of. Corpus text enters the page only as text nodes.
"use strict";
const byId = (id) => document.getElementById(id);
const content = JSON.parse(byId("content").textContent);
const detailsCache = new Map();
let detailLines;

function detailsOf(key) {
  if (!detailsCache.has(key)) {
    detailLines ??= byId("details").textContent;
    const head = "\n" + JSON.stringify(key).replaceAll("<", "\\u003c"), offset = detailLines.indexOf(head);
    detailsCache.set(key, offset < 0 ? {} : JSON.parse(detailLines.slice(offset + head.length, detailLines.indexOf("\n", offset + 1))));
  }
  return detailsCache.get(key);
}

const present = (children) => children.flat(Infinity).filter(Boolean);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...present(children));
  return made;
}

function button(className, children, onclick, properties) {
  return Object.assign(element("button", className, children), { type: "button", onclick }, properties);
}

const inLanguage = (made, lang = content.lang) => Object.assign(made, { lang: lang ?? "", dir: "auto" });
const phrase = (text) => inLanguage(element("bdi", "", text));
const tag = (text) => element("span", "tag", text);
const muted = (...children) => element("p", "muted", children);
const number = (value) => value.toLocaleString("en");
const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;
const joined = (pieces, separator) => pieces.map((piece, place) => [place > 0 && separator, piece]);
// Rounded down, so that only certainty shows as 1.00.
const chance = (value) => (Math.floor(100 * value + 1e-9) / 100).toFixed(2);

function markedSentence([before, inner, after], className = "") {
  return inLanguage(element("p", "sentence", before, inner && element("mark", className, inner), after));
}

function changedSentence([before, old, after, written]) {
  return inLanguage(element("p", "sentence change", before, element("del", "", old), element("ins", "", written), after));
}

function sharedTranslation(sentences, lang, translation) {
  return element("div", "example", sentences, muted(tag(lang), " ", inLanguage(element("bdi", "", translation), lang)));
}

// Counts come from all the corpus's sentences, or from a sample of a large one.
const IN_CORPUS = content.sentences < content.allSentences ? `in a sample of ${number(content.sentences)} sentences` : "in the corpus";

// Without the spaces that running text lacks, so that "don't" finds "do" before "n't".
const UNSPACED = "[\\u3001-\\u30ff\\u3400-\\u9fff\\uff01-\\uff9f]";
const INNER_SPACE = new RegExp(` (?=n't|'|,|${UNSPACED})|(?<=${UNSPACED}|') `, "g");
const searchable = (text) => text.toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ").trim().replace(INNER_SPACE, "");
