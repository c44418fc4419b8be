// The list of source terms by locale, in which the user requires, allows or forbids translations.
const termList = (() => {
  const ACTIONS = {
    term: { label: "Require", activeLabel: "Required", className: "required" },
    allow: { label: "Allow", activeLabel: "Allowed", className: "allowed" },
    forbid: { label: "Forbid", activeLabel: "Forbidden", className: "forbidden" },
  };
  const terms = content.terms.map(([lang, sourceLang, source, messageCount, findingCount, rows]) =>
    ({ lang, sourceLang, source, messageCount, findingCount, rows, key: `term\t${lang}\t${source.toLowerCase()}` }));
  const getDecisions = (term) => choices.get(term.key)?.decisions ?? [];
  const isSameText = (first, second) => first.toLowerCase() === second.toLowerCase();
  const getAction = (term, text) => getDecisions(term).findLast(([, , translation]) => isSameText(translation, text))?.[0];
  const buildPhrase = (text, lang) => inLanguage(element("bdi", "", text), lang);

  // Returns the translations in the project, followed by those that only a decision names.
  function listTranslations(term) {
    const translations = term.rows.map(([text, messageCount, findingCount, isUsual]) => ({ text, messageCount, findingCount, isUsual }));
    for (const [, , text] of getDecisions(term)) {
      if (!translations.some((each) => isSameText(each.text, text))) translations.push({ text, messageCount: 0 });
    }
    return translations;
  }

  // A translation has at most one action, and a term has at most one required translation.
  function toggleAction(term, action, text) {
    const decisions = getDecisions(term).filter(([otherAction, , otherText]) =>
      !isSameText(otherText, text) && !(action === "term" && otherAction === "term"));
    if (getAction(term, text) !== action) decisions.push([action, term.source, text]);
    choices.set(term.key, { lang: term.lang, decisions });
  }

  function buildLine(term) {
    const buttons = listTranslations(term).map(({ text, messageCount, isUsual }, index) => {
      const action = getAction(term, text);
      return button(present(["wording", isUsual && "proposed", ACTIONS[action]?.className]).join(" "),
        [index < 9 && element("kbd", "", String(index + 1)), buildPhrase(text, term.lang), element("span", "count", number(messageCount))],
        () => toggleAction(term, "term", text), { ariaPressed: String(action === "term"), title: ACTIONS[action]?.activeLabel ?? "Require this translation" });
    });
    return [
      element("div", "source", tag(term.lang), " ", buildPhrase(term.source, term.sourceLang)),
      element("div", "wordings", buttons),
      element("span", "count", choices.get(term.key)?.numbers && "Imported. ", term.findingCount && `${number(term.findingCount)} reported`),
    ];
  }

  function buildActionButtons(activeAction, onAction) {
    return element("span", "actions", Object.entries(ACTIONS).map(([action, { label, activeLabel }]) =>
      button(action === "forbid" ? "block" : "", action === activeAction ? activeLabel : label, () => onAction(action),
        { ariaPressed: String(action === activeAction), value: action })));
  }

  function buildDetails(term) {
    const rows = listTranslations(term).map(({ text, messageCount, findingCount }) =>
      element("div", "translation",
        element("span", "", element("b", "", buildPhrase(text, term.lang)), " ", element("span", "muted",
          `in ${number(messageCount)} of ${counted(term.messageCount, "message")}`, findingCount && `, ${number(findingCount)} reported`)),
        buildActionButtons(getAction(term, text), (action) => toggleAction(term, action, text))));
    const input = inLanguage(Object.assign(element("input"), { placeholder: "Another translation", ariaLabel: "Another translation" }), term.lang);
    const addTranslation = (action) => {
      const text = input.value.trim().replace(/\s+/g, " ");
      if (text) toggleAction(term, action, text);
      else input.focus();
    };
    return element("div", "", rows, element("div", "translation", input, buildActionButtons(null, addTranslation)));
  }

  function matchesQuery(term, query) {
    term.text ??= [term.source, ...term.rows.map(([text]) => text)].map(searchable).join("\n");
    return term.text.includes(query);
  }

  function onKey(term, key) {
    const translation = /^[1-9]$/.test(key) && listTranslations(term)[key - 1];
    if (key === "u") choices.set(term.key);
    else if (translation) toggleAction(term, "term", translation.text);
  }

  return {
    nouns: ["term", "terms"],
    all: terms,
    filters: [["locale", (lang) => `Locale: ${lang}`]],
    shown: (state, query) => terms.filter((term) => (!state.locale || term.lang === state.locale) && (!query || matchesQuery(term, query))),
    classOf: (term) => (choices.get(term.key) ? "term decided" : "term"),
    line: buildLine,
    opened: buildDetails,
    onKey,
  };
})();
