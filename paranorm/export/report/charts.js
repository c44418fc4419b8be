// The charts. A click on one filters the rules or the terms.
const charts = (() => {
  const WIDTH = 280, HEIGHT = 150, LEFT = 38, RIGHT = 12, TOP = 8, BOTTOM = 20;
  const marks = [];

  function shape(name, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
    made.append(...present(children));
    return made;
  }

  function filtering(mark, name, value, view = "rules") {
    marks.push({ mark, name, value: String(value) });
    mark.onclick = () => {
      go({ view, [name]: String(value) });
      byId("list").scrollIntoView({ block: "start" });
    };
    return mark;
  }

  function drawBars(id, rows, label, value, lengthOf, filter) {
    const longest = Math.max(...rows.map((row) => lengthOf(row[value])), 1);
    byId(id).append(...rows.map((row) => {
      const bar = element("span", "bar");
      bar.style.width = `${(75 * lengthOf(row[value])) / longest}%`;
      const cells = [element("span", "", row[label]), element("span", "track", bar, element("span", "value", number(row[value])))];
      return filter ? filtering(button("bar-row", cells), filter, row[label]) : element("div", "bar-row", cells);
    }));
  }

  // Confidence runs along both plots. `draw` gets the functions that place a confidence, and a height from 0 to 1.
  function plot(id, ticks, draw) {
    const lowest = Math.min(content.cuts[0].min_confidence, 0.98);
    const x = (confidence) => LEFT + ((WIDTH - LEFT - RIGHT) * (confidence - lowest)) / (1 - lowest);
    const y = (height) => HEIGHT - BOTTOM - (HEIGHT - BOTTOM - TOP) * height;
    byId(id).append(shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}` },
      ticks.map(([height, label]) => [
        shape("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(height), y2: y(height) }),
        shape("text", { x: LEFT - 5, y: y(height) + 3, "text-anchor": "end" }, label),
      ]),
      [[lowest, chance(lowest)], [(lowest + 1) / 2, "confidence"], [1, "1.00"]].map(([confidence, label]) =>
        shape("text", { x: x(confidence), y: HEIGHT - 4, "text-anchor": "middle" }, label)),
      draw(x, y)));
  }

  function drawReach(spots) {
    const decades = Math.max(1, Math.ceil(Math.log10(Math.max(...spots.map((spot) => spot.reach)))));
    const most = Math.max(...spots.map((spot) => spot.rules), 16);
    const ticks = Array.from({ length: decades + 1 }, (_, power) => [power / decades, (10 ** power).toLocaleString("en", { notation: "compact" })]);
    plot("reach", ticks, (x, y) => spots.map((spot) => {
      const place = { cx: x(spot.confidence), cy: y(Math.log10(spot.reach) / decades), r: 2.5 + 3 * Math.sqrt(spot.rules / most) };
      const title = shape("title", {}, spot.example, spot.rules > 1 && ` and ${number(spot.rules - 1)} more`);
      return filtering(shape("circle", place, title), "spot", spot.spot);
    }));
  }

  function drawCuts(cuts) {
    plot("cuts", [[0, "0%"], [0.5, "50%"], [1, "100%"]], (x, y) => [
      shape("polyline", { points: cuts.map((cut) => `${x(cut.min_confidence)},${y(cut.reach_percent / 100)}`).join(" ") }),
      cuts.map((cut) => {
        const width = x(0.01) - x(0), strip = { x: x(cut.min_confidence) - width / 2, y: y(1), width, height: y(0) - y(1) };
        const label = `${chance(cut.min_confidence)} keeps ${counted(cut.rules, "rule")} and ${cut.reach_percent}% of the reach`;
        return filtering(shape("rect", strip, shape("title", {}, label)), "confidence", cut.min_confidence);
      }),
    ]);
  }

  // Consistency is usually above 98%, so a bar shows its difference from 100%, scaled to the least consistent locale.
  // The percentage is rounded down, so that only a locale without findings shows 100%.
  function drawConsistency(locales) {
    const maxReportedShare = Math.max(...locales.map(({ consistency }) => 1 - consistency), Number.EPSILON);
    byId("consistency").append(...locales.map(({ lang, consistency, usual_count, reported_count }) => {
      const bar = element("span", "bar"), percentage = `${(Math.floor(1000 * consistency + 1e-9) / 10).toFixed(1)}%`;
      bar.style.width = `${(100 * (1 - consistency)) / maxReportedShare}%`;
      const title = `${languageName(lang)}: ${number(usual_count)} with the usual translation, ${number(reported_count)} reported`;
      const cells = [element("span", "locale", lang), element("span", "track", bar), element("span", "value", percentage)];
      return filtering(button("bar-row", cells, null, { title }), "locale", lang, "terms");
    }));
  }

  drawConsistency(content.locales);
  const { steps, parts, spots, cuts } = content;
  drawBars("funnel", steps, "step", "size", Math.log1p);
  drawBars("parts", parts, "pos", "rules", Number, "pos");
  if (spots.length) drawReach(spots), drawCuts(cuts);
  // Rules from a file have no funnel, and untagged ones no parts of speech.
  for (const [id, rows] of Object.entries({ funnel: steps, parts, reach: spots, cuts: spots })) byId(id).parentElement.hidden = !rows.length;

  return { show: (state) => marks.forEach(({ mark, name, value }) => mark.classList.toggle("chosen", state[name] === value)) };
})();
