// The list of families, in which the user picks a standard, excludes wordings from rewriting, or rejects the family.
const familyList = (() => {
  const listForms = (member) => [member.wording, ...member.forms];

  // Derives the state from the choice's decisions. `standard` is a member index; `excluded` and `preferred` list some.
  function getState(family) {
    const choice = choices.get(family.key), decisions = choice?.decisions ?? [], indexes = [...family.members.keys()];
    const findMember = (text) => {
      const isMatch = (form) => form.toLowerCase() === text?.toLowerCase();
      return indexes.find((index) => isMatch(family.members[index].wording)) ?? indexes.find((index) => family.members[index].forms.some(isMatch));
    };
    const isRejected = decisions.some(([action, , major]) => action === "block" && major);
    const preferences = isRejected ? [] : decisions.filter(([action]) => action === "prefer");
    const standard = findMember(preferences.at(-1)?.[2]);
    const isExcluded = (index) => decisions.some(([action, minor, major]) =>
      action === "block" && !major && minor.toLowerCase() === family.members[index].wording.toLowerCase());
    const isPreferred = (index) => preferences.some(([, minor, major]) => findMember(major) === standard && (!minor || findMember(minor) === index));
    return { choice, isRejected, standard, excluded: indexes.filter(isExcluded), preferred: indexes.filter(isPreferred) };
  }

  // Must match _build_decisions in family_details.py, which measures the effects.
  function buildDecisions({ members }, standard, excluded) {
    return members.flatMap((member, index) => {
      if (excluded.includes(index)) return listForms(member).map((form) => ["block", form, null]);
      return standard === undefined || index === standard ? [] : [["prefer", member.wording, members[standard].wording]];
    });
  }

  function setOption(family, requestedStandard, excluded) {
    const { members } = family, joinWordings = (indexes) => indexes.map((index) => members[index].wording).join(", ");
    const others = [...members.keys()].filter((index) => index !== requestedStandard && !excluded.includes(index));
    const standard = others.length ? requestedStandard : undefined;
    choices.set(family.key, {
      decisions: buildDecisions(family, standard, excluded),
      option: `${standard ?? ""}:${excluded.toSorted((a, b) => a - b)}`,
      title: present([
        standard !== undefined && `${joinWordings(others)} → ${members[standard].wording}`,
        excluded.length && `Never rewrite ${joinWordings(excluded)}`,
      ]).join(". "),
    });
  }

  function toggleStandard(family, index) {
    if (index >= family.members.length) return;
    const { standard, excluded } = getState(family), remaining = excluded.filter((each) => each !== index);
    if (index === standard) setOption(family, undefined, excluded);
    else setOption(family, index, remaining.length < family.members.length - 1 ? remaining : []);
  }

  function toggleRejection(family) {
    choices.set(family.key, !getState(family).isRejected && {
      decisions: detailsOf(family.key).rejectedPairs.map((pair) => ["block", ...pair]),
      option: "rejected",
      title: `Reject the family ${family.members.map((member) => member.wording).join(", ")}`,
    });
  }

  function buildLine(family) {
    const { choice, standard, isRejected } = getState(family);
    const buttons = family.members.map(({ wording, uses, is_standard }, index) => {
      const isProposed = is_standard && standard === undefined && !isRejected;
      return button(isProposed ? "wording proposed" : "wording", [element("kbd", "", String(index + 1)), phrase(wording), element("span", "count", number(uses))],
        () => toggleStandard(family, index), {
          ariaPressed: String(index === standard),
          title: index === standard ? "Undo this standard" : `Make this the standard${isProposed ? ", as proposed" : ""}`,
        });
    });
    return [
      element("span", "rank", String(family.rank)),
      element("div", "wordings", buttons),
      element("span", "effect", choice && choices.describe(choice)),
      button("block reject", isRejected ? "Rejected" : "Reject", () => toggleRejection(family),
        { ariaPressed: String(isRejected), title: "Never rewrite one of these wordings to another" }),
    ];
  }

  function describeReplacement(family, state, standard, index) {
    const { effects, sentenceCounts, previews } = detailsOf(family.key);
    const effect = state.standard === undefined ? effects[`${standard}:${state.excluded}`] : choices.getEffect(state.choice);
    if (!content.sentences) return `Replaces ${counted(previews[standard][index].forms.length, "form")} where the context allows.`;
    return effect && `Replaced in ${number(effect.replacedCounts?.[index] ?? 0)} of ${counted(sentenceCounts[index], "sentence")} ${IN_CORPUS}, counting what the rules already replace.`;
  }

  function buildPreview(family, state, standard, index) {
    const preview = detailsOf(family.key).previews[standard][index], isExcluded = state.excluded.includes(index);
    const { wording } = family.members[index], target = family.members[standard].wording;
    const checkbox = Object.assign(element("input"), { type: "checkbox", checked: !isExcluded, title: "Untick to stop every rewrite of this wording" });
    checkbox.onchange = () => setOption(family, state.standard, isExcluded ? state.excluded.filter((each) => each !== index) : [...state.excluded, index]);
    const status = isExcluded ? "Left as it is."
      : state.standard !== undefined && !state.preferred.includes(index) ? "The imported decision does not cover this wording."
      : choices.get(`pair\t${wording}\t${target}`) ? "Blocked in the Rules tab, which takes precedence." : null;
    const forms = preview.forms.filter(([minor]) => minor !== wording).map(([minor, major]) => phrase(`${minor} → ${major}`));
    return element("div", "trial",
      element("label", "", checkbox, element("b", "", phrase(wording), !isExcluded && [" → ", phrase(target)]), " ",
        element("span", "muted", status ?? describeReplacement(family, state, standard, index))),
      !status && [
        forms.length && muted("Also ", joined(forms, ", ")),
        preview.changes.map(changedSentence),
        preview.unchanged.map((sentence) => element("div", "left", tag("stays"), markedSentence(sentence))),
      ]);
  }

  function buildDetails(family) {
    const state = getState(family), { examples } = detailsOf(family.key), indexes = [...family.members.keys()];
    const standard = state.standard ?? indexes.find((index) => !state.excluded.includes(index)) ?? 0;
    return [
      element("div", "", state.isRejected
        ? [element("h2", "", "Rejected"), muted("The filter rewrites none of these wordings to another of them.")]
        : [
          element("h2", "", state.standard === undefined ? "If you pick " : "With ", phrase(`“${family.members[standard].wording}”`)),
          indexes.filter((index) => index !== standard).map((index) => buildPreview(family, state, standard, index)),
        ]),
      examples.length && element("div", "", element("h2", "", "In the corpus, with translations"),
        examples.map(([sentences, lang, text]) => sharedTranslation(sentences.map((each) => markedSentence(each)), lang, text))),
    ];
  }

  function matchesQuery(family, query) {
    family.text ??= family.members.flatMap(listForms).map(searchable).join("\n");
    return family.text.includes(query);
  }

  function onKey(family, key) {
    if (key === "u") choices.set(family.key);
    else if (key === "r") toggleRejection(family);
    else if (/^[1-9]$/.test(key)) toggleStandard(family, key - 1);
  }

  return {
    nouns: ["family", "families"],
    all: content.families,
    filters: [],
    shown: (state, query) => content.families.filter((family) => !query || matchesQuery(family, query)),
    classOf: (family) => (getState(family).isRejected ? "family decided rejected" : choices.get(family.key) ? "family decided" : "family"),
    line: buildLine,
    opened: buildDetails,
    onKey,
  };
})();
