// The list of rules, in which a person blocks some.
const ruleList = (() => {
  const HEAD = /^<s> ?/, END = / ?<\/s>$/;
  const collator = new Intl.Collator();
  const rules = content.rules.map((row) => {
    const rule = {};
    content.columns.forEach((name, place) => (rule[name] = row[place]));
    return rule;
  });
  const buildRuleKey = (rule) => `rule\t${rule.rule_id}\t${rule.minor}\t${rule.major}`;
  const buildPairKey = (rule) => `pair\t${rule.minor}\t${rule.major}`;
  const getDetails = (rule) => ({ sentenceCount: 0, changes: [], pairs: [], ...detailsOf(buildRuleKey(rule)) });
  const getBlocks = (rule) => choices.findBlocks(rule.rule_id);
  const inContext = (rule, side) => present([rule.left_context?.replace(HEAD, ""), rule[side], rule.right_context?.replace(END, "")]).join(" ");

  // A choice that covers more than `rule`, such as a block in every context, is removed only after confirmation.
  function unblockRule(rule) {
    const blocks = getBlocks(rule);
    const widerBlocks = blocks.filter((choice) => choices.getEffect(choice).blockedRuleIds.length > 1 || choice.key.startsWith("family"));
    const descriptions = widerBlocks.map((choice) =>
      `${choices.getTitle(choice)} (${counted(choices.getEffect(choice).blockedRuleIds.length, "rule")})`);
    if (widerBlocks.length && !confirm(`This rule is blocked by a wider decision:\n\n${descriptions.join("\n")}\n\nUndo all of it?`)) return;
    for (const { key } of blocks) choices.set(key);
  }

  function toggleRuleBlock(rule) {
    if (getBlocks(rule).length) return unblockRule(rule);
    const comment = `${inContext(rule, "minor")} → ${inContext(rule, "major")}`.replace(/\s+/g, " ");
    choices.set(buildRuleKey(rule), { decisions: [["block", rule.rule_id, null]], option: "block", comment, title: `Block ${comment}` });
  }

  function togglePairBlock(rule) {
    const key = buildPairKey(rule), title = `Block ${rule.minor} → ${rule.major} in every context`;
    if (rule.minor === rule.major) return;
    choices.set(key, !choices.get(key) && { decisions: [["block", rule.minor, rule.major]], option: "block", title });
  }

  function wording(rule, side) {
    const left = rule.left_context ?? "", right = rule.right_context ?? "";
    const context = (text) => text && element("span", "muted", text);
    const pieces = [
      HEAD.test(left) && tag("start"),
      context(left.replace(HEAD, "")),
      element("mark", side, rule[side]),
      context(right.replace(END, "")),
      END.test(right) && tag("end"),
      side === "minor" && rule.avoid_left.length + rule.avoid_right.length && tag("exceptions"),
    ];
    return inLanguage(element("div", "side", joined(present(pieces), " ")));
  }

  function line(rule) {
    const isBlocked = getBlocks(rule).length > 0;
    const figure = (name, text) => element("span", `number ${name}`, element("span", "unit", `${name} `), text);
    return [
      wording(rule, "minor"),
      wording(rule, "major"),
      figure("support", number(rule.support)),
      figure("reach", number(rule.minor_frequency)),
      figure("confidence", chance(rule.confidence)),
      button("block", isBlocked ? "Blocked" : "Block", () => toggleRuleBlock(rule), { ariaPressed: String(isBlocked) }),
    ];
  }

  function evidence(rule) {
    const { pairs } = getDetails(rule);
    const examples = pairs.map(([minor, major, lang, translation]) =>
      sharedTranslation([markedSentence(minor, "minor"), markedSentence(major, "major")], lang, translation));
    if (!pairs.length) return muted(rule.method === "added" ? "A person's own rule." : "No example sentences are stored for it.");
    const [, , , , isInContext] = pairs[0];
    return [
      element("h2", "", "Sentences that share a translation"),
      rule.method === "paper" && !rule.confidence && muted("The rule rests on a chain of wordings. These show its first link."),
      isInContext ? examples : [
        muted("No stored pair has this rule's context."),
        element("details", "", element("summary", "", "Pairs from another context"), examples),
      ],
    ];
  }

  function opened(rule) {
    const { sentenceCount, changes } = getDetails(rule), blocks = getBlocks(rule), isPairBlocked = Boolean(choices.get(buildPairKey(rule)));
    const pairRuleCount = detailsOf(buildPairKey(rule)).effects?.block.blockedRuleIds?.length ?? 0;
    const isPublished = !choices.isBlockedInDatabase(rule.rule_id);
    const words = (list) => phrase(list.map((word) => ({ "<s>": "(start)", "</s>": "(end)" })[word] ?? word).join(", "));
    const facts = rule.method === "added" ? [] : [rule.pos, `the standard wording is in ${counted(rule.major_frequency, "pair")}`];
    return [
      element("div", "",
        content.sentences && isPublished && element("h2", "", `It rewrites ${counted(sentenceCount, "sentence")} ${IN_CORPUS}`),
        changes.map(changedSentence),
        content.sentences && isPublished && !sentenceCount && rule.minor_frequency && muted("Another rule, an exception or a protected name may come first."),
        rule.avoid_left.length && muted("Not after: ", words(rule.avoid_left)),
        rule.avoid_right.length && muted("Not before: ", words(rule.avoid_right)),
        muted("Rule ", element("code", "", rule.rule_id), present(facts).map((fact) => ` · ${fact}`)),
        (pairRuleCount > 1 || isPairBlocked) &&
          button("block", `${isPairBlocked ? "Unblock" : "Block"} in every context (${counted(pairRuleCount, "rule")})`,
            () => togglePairBlock(rule), { ariaPressed: String(isPairBlocked) }),
        blocks.map((choice) => element("p", "effect",
          choice.key !== buildRuleKey(rule) && [phrase(choices.getTitle(choice)), ". "], choices.describe(choice)))),
      element("div", "", evidence(rule)),
    ];
  }

  function matches(rule, query) {
    rule.text ??= `${searchable(inContext(rule, "minor"))}\n${searchable(inContext(rule, "major"))}`;
    return rule.text.includes(query) || rule.rule_id === query;
  }

  // A column's name, after a minus where the order is descending.
  const orderOf = (state) => state.sort ?? (state.risky ? "-risk" : "-minor_frequency");
  let order;

  function shown(state, query) {
    if (order !== orderOf(state)) {
      order = orderOf(state);
      const key = order.replace("-", ""), sign = key === order ? 1 : -1, isNumber = typeof rules[0]?.[key] === "number";
      rules.sort((a, b) => sign * (isNumber ? a[key] - b[key] : collator.compare(a[key], b[key])));
    }
    const least = Number(state.confidence ?? 0);
    return rules.filter((rule) =>
      rule.confidence >= least && (!state.risky || rule.is_risky) && (!state.spot || String(rule.spot) === state.spot) &&
      (!state.pos || rule.pos?.split(" ").includes(state.pos)) && (!query || matches(rule, query)));
  }

  function spotLabel(value) {
    const spot = content.spots.find((each) => String(each.spot) === value);
    return `Chart mark${spot ? `: reach near ${number(Math.round(spot.reach))}, confidence near ${chance(spot.confidence)}` : ""}`;
  }

  return {
    nouns: ["rule", "rules"],
    all: rules,
    filters: [
      ["risky", () => "Wide reach and low confidence"],
      ["pos", (pos) => `Part of speech: ${pos}`],
      ["confidence", (least) => `Confidence ≥ ${least}`],
      ["spot", spotLabel],
    ],
    shown,
    orderOf,
    classOf: (rule) => (getBlocks(rule).length ? "rule blocked" : "rule"),
    line,
    opened,
    onKey: (rule, key) => ({ b: toggleRuleBlock, B: togglePairBlock, u: unblockRule })[key]?.(rule),
  };
})();
