// The page. What it shows follows from the address alone, so controls, lists and Back cannot disagree.
const PAGE_ITEMS = 50;
const LISTS = {
  ...(termList.all.length && { terms: termList }),
  ...((!termList.all.length || familyList.all.length || ruleList.all.length) && { families: familyList, rules: ruleList }),
};
const DEFAULT_VIEW = Object.keys(LISTS).find((view) => LISTS[view].all.length) ?? "rules";
const VIEWS = [...Object.keys(LISTS), "decisions", ...(LISTS.rules ? ["method"] : [])];
let pageItems = [], current;

function readState() {
  const state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return VIEWS.includes(state.view) ? state : { ...state, view: DEFAULT_VIEW };
}

function go(state, { replace = false } = {}) {
  const address = `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`;
  history[replace ? "replaceState" : "pushState"](null, "", address);
  render();
}

const change = (values, options) => go({ ...readState(), page: null, ...values }, options);

function notice(text) {
  if (!byId("notices").textContent.includes(text)) byId("notices").append(element("p", "notice", text));
}

function filterChips(list, state) {
  return [["q", (query) => `Search: ${query}`], ...list.filters].filter(([name]) => state[name]).map(([name, label]) =>
    button("chip", [label(state[name]), " ×"], () => change({ [name]: null }), { title: "Remove this filter" }));
}

function itemRow(list, item, place) {
  const isOpen = item === current;
  const line = element("div", "line", list.line(item));
  const row = element("article", `${list.classOf(item)}${isOpen ? " open" : ""}`, line, isOpen && element("div", "details", list.opened(item)));
  line.tabIndex = 0;
  // A button of the line has had its turn by now. The line stays under the pointer while another closes above it.
  let top;
  line.addEventListener("click", () => (top = line.getBoundingClientRect().top), { capture: true });
  line.onclick = (event) => {
    openItem(isOpen && !event.target.closest("button") ? null : item);
    scrollBy(0, byId("items").children[place].getBoundingClientRect().top - top);
  };
  line.onkeydown = (event) => {
    if (event.key === "Enter" && event.target === line) line.click();
  };
  return row;
}

function openItem(item) {
  current = item;
  render();
  if (item) byId("items").querySelector(".open .line").focus({ preventScroll: true });
}

// Returns a button for each other tab in which `query` has matches.
function buildSearchLinks(list, query) {
  return Object.entries(LISTS).filter(([, other]) => other !== list).map(([view, other]) => {
    const matchCount = other.shown({}, searchable(query)).length;
    return matchCount && button("search-link", `Show ${counted(matchCount, ...other.nouns.map((noun) => `matching ${noun}`))}`,
      () => go({ view, q: query }));
  });
}

function showList(list, state) {
  const shown = list.shown(state, searchable(state.q ?? "")), chips = filterChips(list, state);
  const pages = Math.max(1, Math.ceil(shown.length / PAGE_ITEMS)), page = Math.min(Math.max(parseInt(state.page) || 1, 1), pages);
  pageItems = shown.slice((page - 1) * PAGE_ITEMS, page * PAGE_ITEMS);
  if (current !== null && !pageItems.includes(current)) current = list !== ruleList ? pageItems[0] : undefined;
  const focused = [...byId("items").children].findIndex((row) => row.contains(document.activeElement));
  byId("items").replaceChildren(...pageItems.map((item, place) => itemRow(list, item, place)));
  byId("items").children[focused]?.firstChild.focus({ preventScroll: true });

  const clear = chips.length && button("clear", "Clear all", () => go({ view: state.view }));
  const none = chips.length ? `No ${list.nouns[0]} passes these filters:` : `There are no ${list.nouns[1]}.`;
  const why = list === familyList && !list.all.length && "paranorm mine finds them, with the adaptive method.";
  byId("filters").replaceChildren(...present(shown.length ? [chips, clear] : []));
  byId("empty").replaceChildren(...present(shown.length ? [] : [element("p", "", none, " ", why), chips, clear, state.q && buildSearchLinks(list, state.q)]));
  byId("count").textContent = `${chips.length ? `${number(shown.length)} of ` : ""}${counted(list.all.length, ...list.nouns)}`;
  byId("page").textContent = `Page ${number(page)} of ${number(pages)}`;
  for (const [id, to] of [["previous", page - 1], ["next", page + 1]]) {
    byId(id).disabled = to < 1 || to > pages;
    byId(id).onclick = () => {
      change({ page: to });
      byId("list").scrollIntoView();
    };
  }
}

function render() {
  const state = readState(), order = ruleList.orderOf(state);
  document.body.dataset.view = state.view;
  for (const link of byId("tabs").querySelectorAll("a")) link.ariaCurrent = link.hash === `#view=${state.view}` ? "page" : null;
  for (const [id, name] of [["search", "q"], ["pos", "pos"], ["locale", "locale"], ["confidence", "confidence"]]) {
    if (byId(id).value !== (state[name] ?? "")) byId(id).value = state[name] ?? "";
  }
  byId("search").placeholder = state.view === "terms" ? "Search terms" : "Search wordings";
  byId("risky").ariaPressed = String(Boolean(state.risky));
  for (const { dataset } of byId("headings").children) dataset.arrow = { [dataset.key]: " ↑", [`-${dataset.key}`]: " ↓" }[order] ?? "";
  byId("list").hidden = !LISTS[state.view];
  if (LISTS[state.view]) showList(LISTS[state.view], state);
  charts.show(state);
  choices.show(state.view);
}

function move(step) {
  const place = pageItems.indexOf(current), pager = byId(step > 0 ? "next" : "previous");
  if (place < 0 || pageItems[place + step]) openItem(pageItems[place < 0 ? 0 : place + step]);
  else if (!pager.disabled) pager.click(), openItem(pageItems.at(step > 0 ? 0 : -1));
  byId("items").querySelector(".open")?.scrollIntoView({ block: "nearest" });
}

function onKey(event) {
  const list = LISTS[readState().view], { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (target.id === "search" && key === "Enter") openItem(pageItems[0]);
  if (target.matches("select, input:not([type=checkbox])")) return;
  if (key === "s") choices.save();
  else if (!list) return;
  else if (key === "/") event.preventDefault(), byId("search").focus();
  else if (key === "j" || key === "k") move(key === "j" ? 1 : -1);
  else if (current) list.onKey(current, key);
}

function languageName(code) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(code);
  } catch {
    return code;
  }
}

function introduce() {
  const { lang, mining, families, rules, conditions } = content;
  const wordingTitle = lang ? `${languageName(lang)} wording` : "Wording";
  const title = LISTS.rules ? `${wordingTitle}${LISTS.terms ? " and terms" : ""}` : "Terms";
  const isMined = families.length || ruleList.all.some((rule) => rule.method !== "added");
  document.title = `${title} · paranorm`;
  byId("title").textContent = title;
  byId("summary").append(...present([
    LISTS.terms && ["A ", element("b", "", "term"), " is a source word with its translations in one locale: you decide which are right. "],
    families.length && ["A ", element("b", "", "family"), " is several ways to say one thing: you pick its standard. "],
    LISTS.rules && ["A ", element("b", "", "rule"), " is a rewrite that paranorm-filter makes unasked: you can block it. "],
    isMined && "Families and rules were found by comparing sentences that have the same translation.",
  ]));
  byId("credit").textContent = content.credit ?? "";
  if (conditions.length) {
    const rest = families.length ? " All the families are here." : "";
    notice(`This report has a subset: ${number(rules.length)} of ${counted(content.allRules, "rule")}, where ${conditions.join(" and ")}.${rest}`);
  }
  content.warnings.forEach(notice);
  byId("origin").textContent = present([
    mining && `Mined on ${mining.date} with the ${mining.method} method, through ${mining.pivots.map(languageName).join(", ")}.`,
    mining?.corpora.length && `Corpora: ${mining.corpora.join(", ")}.`,
  ]).join(" ");
  for (const link of byId("tabs").querySelectorAll("a")) link.hidden = !VIEWS.includes(link.hash.replace("#view=", ""));
  const termCount = content.locales.reduce((total, locale) => total + locale.term_count, 0);
  byId("term-subset").hidden = termCount <= content.terms.length;
  byId("term-subset").textContent =
    `This page has ${number(content.terms.length)} of ${counted(termCount, "term")}, mainly those that vary. paranorm terms lists all.`;
  byId("term-total").textContent = number(content.terms.length);
  byId("family-total").textContent = number(families.length);
  byId("rule-total").textContent = number(rules.length);
}

function listen() {
  // Typing adds one step to the history. A search is of all the rules, not of one mark's few.
  const typed = (name, more) => (event) => change({ [name]: event.target.value, ...more }, { replace: Boolean(readState()[name]) });
  byId("search").oninput = typed("q", { spot: null });
  byId("confidence").oninput = typed("confidence");
  byId("pos").append(...content.parts.map(({ pos }) => new Option(pos, pos)));
  byId("pos").onchange = (event) => change({ pos: event.target.value });
  byId("locale").append(...content.locales.map(({ lang }) => lang).sort().map((lang) => new Option(`${lang} · ${languageName(lang)}`, lang)));
  byId("locale").onchange = (event) => change({ locale: event.target.value });
  byId("risky").onclick = () => change({ risky: !readState().risky && "1", sort: null, spot: null });
  for (const heading of byId("headings").children) {
    const { key } = heading.dataset, [first, second] = heading.matches(".number") ? [`-${key}`, key] : [key, `-${key}`];
    heading.onclick = () => change({ sort: ruleList.orderOf(readState()) === first ? second : first });
  }
  addEventListener("keydown", onKey);
  for (const event of ["hashchange", "pageshow"]) addEventListener(event, render);
}

introduce();
listen();
choices.load();
render();
