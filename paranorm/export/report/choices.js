// The user's choices. A choice is a group of decisions, each [action, minor, major], about one term, family or rule.
// `recorded` has those in the database. `changes` has those made on this page, where null undoes a recorded choice.
const choices = (() => {
  const STORAGE_KEY = `paranorm choices ${content.lang} ${location.pathname}`;
  // The characters that escape() in phrase_list.py prefixes with a backslash.
  const SPECIAL =
    /[\\,=[]|(?<!\S)#|(?<=-)>|[→⇒]|^["“„«「'‘`]|\/(?=[/*])|;|(?<= )-(?=- )|(?<=<!)-|(?<= )\(|(?<= )\/(?= )|^[-*](?= )|(?<=\d)\.(?= )/g;
  const recorded = new Map(content.choices.map((choice) => [choice.key, { ...choice, option: "recorded" }]));
  let changes = new Map(), blocksByRuleId = new Map(), recordedBlocksByRuleId;

  const escapeWording = (wording) => wording.trim().replace(/\s+/g, " ").replace(SPECIAL, "\\$&");
  const formatDecision = ([action, ...sides]) => `${action} ${present(sides).map(escapeWording).join(" => ")}`;
  const listSignatures = (choice) => choice.decisions.map((decision) => `${choice.lang} ${formatDecision(decision)}`);
  const isSameChoice = (first, second) => String(first && listSignatures(first).sort()) === String(second && listSignatures(second).sort());
  const get = (key) => (changes.has(key) ? changes.get(key) : recorded.get(key)) ?? undefined;
  const listKeptChoices = () => [...recorded.values()].filter(({ key }) => !changes.has(key));
  const listNewChoices = () => present([...changes.values()]);
  const getEffect = (choice) => choice.option && detailsOf(choice.key).effects?.[choice.option];

  function getTitle({ key, title, decisions }) {
    const [kind, , minor, major] = key.split("\t");
    return title ?? (kind === "rule" ? `Block ${minor} → ${major} (rule ${decisions[0][1]})` : decisions.map(formatDecision).join("; "));
  }

  function describeEffect({ sentenceCount = 0, blockedRuleIds = [], reversedRuleCount, fallbackCount }) {
    return present([
      content.sentences && `Changes the output for ${counted(sentenceCount, "sentence")} ${IN_CORPUS}.`,
      fallbackCount && `In ${counted(fallbackCount, "other sentence")}, another rule gives the same output.`,
      blockedRuleIds.length && `Blocks ${counted(blockedRuleIds.length, "rule")}.`,
      reversedRuleCount && `Reverses ${counted(reversedRuleCount, "rule")}.`,
    ]).join(" ");
  }

  // Effects are measured against the database, so they exclude the other changes made on this page.
  function describe(choice) {
    const effect = getEffect(choice), text = effect && describeEffect(effect);
    const hasOtherChanges = [...changes.keys()].some((key) => key !== choice.key && !key.startsWith("term"));
    return present([choice.numbers && "Imported.", text && hasOtherChanges && "On its own:", text]).join(" ");
  }

  function indexBlocks(activeChoices) {
    const index = new Map();
    for (const choice of activeChoices) {
      for (const id of getEffect(choice)?.blockedRuleIds ?? []) index.set(id, [...(index.get(id) ?? []), choice]);
    }
    return index;
  }

  // A browser may refuse storage to a local file, or have none left.
  function withStorage(action) {
    try {
      action(localStorage);
    } catch {
      notice("This browser does not keep your choices. Save them before you leave the page.");
    }
  }

  function storeChanges() {
    withStorage((storage) => storage.setItem(STORAGE_KEY, JSON.stringify([...changes])));
    blocksByRuleId = indexBlocks([...listKeptChoices(), ...listNewChoices()]);
  }

  // Changes that the database has received since the previous report are dropped.
  function load() {
    const recordedSignatures = new Set([...recorded.values()].flatMap(listSignatures));
    const isApplied = ([key, choice]) => isSameChoice(choice ?? undefined, recorded.get(key)) ||
      (!recorded.has(key) && listSignatures(choice).every((signature) => recordedSignatures.has(signature)));
    withStorage((storage) => (changes = new Map(JSON.parse(storage.getItem(STORAGE_KEY))?.filter((entry) => !isApplied(entry)))));
    storeChanges();
  }

  // Without `fields`, or with no decisions in it, this undoes the choice.
  function set(key, fields) {
    const choice = fields?.decisions?.length ? { lang: content.lang, ...fields, key } : undefined;
    changes.delete(key);
    if (!isSameChoice(choice, recorded.get(key))) changes.set(key, choice ?? null);
    storeChanges();
    render();
  }

  // An import only adds decisions, so those that were undone or replaced need paranorm undo.
  function formatUndoCommand() {
    const numbers = [...changes.keys()].flatMap((key) => recorded.get(key)?.numbers ?? []).sort((a, b) => a - b);
    return numbers.length ? `paranorm undo ${numbers.join(" ")}` : "";
  }

  // The file has all decisions that remain, the recorded ones first and in their order, since a later one wins.
  function formatFile() {
    const listEntries = ({ lang, decisions, numbers, comment }) => decisions.map((decision, index) =>
      ({ lang: lang ?? "", number: numbers?.[index], line: formatDecision(decision) + (comment ? `  # ${comment}` : "") }));
    const entries = [...listKeptChoices().flatMap(listEntries).sort((a, b) => a.number - b.number), ...listNewChoices().flatMap(listEntries)];
    const sections = [...Map.groupBy(entries, (entry) => entry.lang)].sort(([a], [b]) => a.localeCompare(b));
    const undoCommand = formatUndoCommand();
    return present([
      undoCommand && `# Before you import this file, run: ${undoCommand}`,
      sections.map(([lang, section]) => [lang && `[${lang}]`, section.map((entry) => entry.line)]),
    ]).map((line) => `${line}\n`).join("");
  }

  function save() {
    if (!changes.size && !recorded.size) return;
    const href = URL.createObjectURL(new Blob([formatFile()], { type: "text/plain;charset=utf-8" }));
    Object.assign(element("a"), { href, download: "decisions.txt" }).click();
    showUndoNotice(true);
  }

  function showUndoNotice(isVisible) {
    const command = formatUndoCommand();
    byId("undo-notice").hidden = !command || !isVisible;
    byId("undo-notice").replaceChildren("An import only adds decisions. To remove those that you undid, first run ", element("code", "", command));
  }

  function buildRow(key) {
    const active = get(key), choice = active ?? recorded.get(key);
    return element("div", active ? "choice" : "choice undone",
      element("div", "", choice.lang && [tag(choice.lang), " "], phrase(getTitle(choice)),
        muted(active ? describe(choice) : "Imported, and undone on this page.")),
      active ? button("", "Undo", () => set(key)) : button("", "Restore", () => set(key, choice)));
  }

  function show(view) {
    const undoCommand = formatUndoCommand();
    byId("choice-total").textContent = number(listKeptChoices().length + listNewChoices().length);
    byId("save").disabled = !changes.size && !recorded.size;
    byId("forget").disabled = !changes.size;
    showUndoNotice(!byId("undo-notice").hidden);
    if (view !== "decisions") return;
    byId("commands").textContent = present([undoCommand, "paranorm decisions --import decisions.txt"]).join("\n");
    byId("filter-hint").hidden = Boolean(undoCommand);
    byId("file").textContent = formatFile();
    const rows = [...new Set([...recorded.keys(), ...changes.keys()])].map(buildRow);
    byId("choices").replaceChildren(...(rows.length ? rows : [muted("None yet: make them in the other tabs.")]));
  }

  byId("save").onclick = save;
  byId("forget").onclick = () => {
    if (!confirm(`Discard ${counted(changes.size, "change")} made on this page?`)) return;
    changes.clear();
    storeChanges();
    render();
  };
  addEventListener("storage", () => {
    load();
    render();
  });
  return {
    get, set, load, save, show, getEffect, getTitle, describe,
    findBlocks: (ruleId) => blocksByRuleId.get(ruleId) ?? [],
    isBlockedInDatabase: (ruleId) => (recordedBlocksByRuleId ??= indexBlocks(recorded.values())).has(ruleId),
  };
})();
