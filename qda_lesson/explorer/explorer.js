// The front end of both explorers. It draws a scene and reports actions; the statistics are in qda_lesson/maths.
//
// `render({model, el})` needs of its model only:
//   get("scene")                          JSON text, there from the start
//   get("actions"), set("actions", text)  a JSON list, "[]" at first
//   save_changes()                        deliver the latest actions; earlier ones may be skipped
//   on("change:scene", f), off("change:scene", f)

const WIDTH = 640,
  HEIGHT = 480; // The scene counts in tenths of these units.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const CLASSES = [0, 1, 2];
const pressed = (event) => ["Enter", " "].includes(event.key) && !(event.shiftKey || event.ctrlKey || event.metaKey);

// ---- Elements. Text only ever goes in as text nodes, so a class name cannot become markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const box = (kind, ...children) => html("div", { class: kind }, ...children);
const button = (label, click) => html("button", { type: "button", click }, label);
const signed = (text) =>
  String(text)
    .replace(/^-(?=[0.]*$)/, "")
    .replace("-", "−");

/** Runs `draw` only when its argument has changed, so that a still mark is not painted again. */
function onChange(draw) {
  let last;
  return (value) => {
    const now = JSON.stringify(value);
    if (now !== last) draw(value);
    last = now;
  };
}

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function setPath(node, d) {
  if (node.getAttribute("d") !== d) node.setAttribute("d", d);
}

function trace(curves) {
  let d = "";
  for (const c of curves) for (let i = 0; i < c.length; i += 2) d += `${i ? "L" : "M"}${c[i] / 10} ${c[i + 1] / 10}`;
  return d;
}

/** A circle, square or triangle of radius r, from its centre. */
function marker(k, r) {
  const side = (1.8 * r).toFixed(1);
  return [
    `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
    `m${-side / 2} ${-side / 2}h${side}v${side}h${-side}z`,
    `m0 ${-1.25 * r}l${1.25 * r} ${2 * r}h${-2.5 * r}z`,
  ][k];
}

const icon = (kind, d) =>
  svg("svg", { class: "qda-icon", viewBox: "-12 -7 24 14", "aria-hidden": true }, svg("path", { class: kind, d }));
const classIcon = (k) => icon(`qda-points qda-k${k}`, `M0 0${marker(k, 5)}`);
const keyed = (kind, words) => html("span", {}, icon(kind, "M-10 0H10"), words);

function table(kind) {
  const node = html("table", { class: kind });
  const draw = onChange(({ rows, winner }) => {
    const cell = (text, i, j) => html(i && j ? "td" : "th", i && j ? {} : { scope: i ? "row" : "col" }, text);
    const row = (cells, i) =>
      html("tr", i - 1 === winner ? { class: "qda-winner" } : {}, ...cells.map((text, j) => cell(text, i, j)));
    node.replaceChildren(...rows.map(row));
  });
  return { node, draw };
}

// ---- The link to the model.

/** Each action is numbered, and is sent again until a scene includes it. So the model may skip any delivery. */
function connect(model) {
  const link = {
    scene: JSON.parse(model.get("scene")),
    waiting: () => JSON.parse(model.get("actions")).filter((action) => action.id > link.scene.done),
    /** An action replaces a waiting one of the same `series`: only a drag's latest place matters. */
    send(action, series) {
      const actions = link.waiting();
      const id = (actions.at(-1)?.id ?? link.scene.done) + 1;
      if (series && actions.at(-1)?.series === series) actions.pop();
      model.set("actions", JSON.stringify([...actions, { ...action, id, series }]));
      model.save_changes();
      link.sent();
      return id;
    },
  };
  return link;
}

// ---- Controls. One that the student has just changed ignores scenes that are older than the change.

function slider(link, label, { min, max, step, format = (value) => value.toFixed(2) }, action) {
  let mine = 0;
  const output = html("span", { class: "qda-value", "aria-hidden": true });
  const input = html("input", { type: "range", min, max, step, "aria-label": label });
  input.addEventListener("input", () => {
    setText(output, signed(format(input.valueAsNumber)));
    mine = link.send(action(input.valueAsNumber), label);
  });
  const draw = (value) => {
    if (link.scene.done < mine) return;
    input.value = value;
    setText(output, signed(format(value)));
  };
  return { node: html("label", { class: "qda-slider" }, html("span", {}, label), input, output), input, draw };
}

function toggle(link, label, name) {
  let mine = 0;
  const input = html("input", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => (mine = link.send({ do: "set", name, value: input.checked })));
  const draw = () => link.scene.done < mine || (input.checked = link.scene[name]);
  return { node: html("label", { class: "qda-switch" }, input, label), draw };
}

/** A row of buttons, of which one is pressed. */
function choices(label, contents, choose) {
  const buttons = contents.map((content, i) =>
    fill(
      button("", () => choose(i)),
      {},
      content,
    ),
  );
  const draw = (chosen) => buttons.forEach((node, i) => node.setAttribute("aria-pressed", i === chosen));
  return { node: html("div", { class: "qda-choices", role: "group", "aria-label": label }, ...buttons), buttons, draw };
}

/** Reports a press, each move and the release, wherever the pointer goes in between. */
function draggable(node, { down, move, up }) {
  let pointer = null;
  node.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    node.setPointerCapture((pointer = event.pointerId));
    down(event);
  });
  node.addEventListener("pointermove", (event) => event.pointerId === pointer && move(event));
  node.addEventListener("lostpointercapture", () => {
    pointer = null;
    up();
  });
}

// ---- The plane, which both explorers draw on.

function ticks(low, high) {
  const rough = (high - low) / 7,
    power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough);
  const first = Math.ceil((low + 0.05 * (high - low)) / step),
    last = Math.floor((high - 0.1 * (high - low)) / step);
  return Array.from({ length: last - first + 1 }, (_, i) => Number(((first + i) * step).toPrecision(13)));
}

/** Stripes tell class 1's ground from class 0's without colour. */
function stripes() {
  const id = `qda-${Math.random().toString(36).slice(2)}`;
  const look = { id, width: 7, height: 7, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" };
  return { node: svg("pattern", look, svg("path", { class: "qda-stripe", d: "M3 0V7" })), fill: `url(#${id})` };
}

function makePlane(link, { layers, striped }) {
  const path = (kind) => svg("path", { class: kind });
  const regions = CLASSES.map((k) => Array.from({ length: layers }, () => path(`qda-region qda-k${k}`)));
  const ellipses = CLASSES.map((k) => [1, 2].map((distance) => path(`qda-ellipse qda-at${distance} qda-k${k}`)));
  const points = CLASSES.map((k) => path(`qda-points qda-k${k}`));
  const [lda, boundary, axes, pattern] = [path("qda-lda"), path("qda-boundary"), svg("g"), stripes()];
  const hatch = svg("path", { fill: pattern.fill });
  const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" });
  picture.append(pattern.node, ...regions.flat(), hatch, axes, ...ellipses.flat(), boundary, lda, ...points);
  const notice = html("div", { class: "qda-notice", role: "status" });
  const node = box("qda-plane", picture, notice);
  const drawNotice = onChange((news) => {
    setText(notice, news?.text ?? "");
    notice.dataset.kind = news?.kind ?? "";
  });

  const toFrame = ([x, y]) => {
    const [left, right, bottom, top] = link.scene.view;
    return [((x - left) / (right - left)) * WIDTH, ((top - y) / (top - bottom)) * HEIGHT];
  };
  const toData = ([x, y]) => {
    const [left, right, bottom, top] = link.scene.view;
    return [left + (x / WIDTH) * (right - left), top - (y / HEIGHT) * (top - bottom)];
  };
  const clamp = ([x, y]) => [Math.min(Math.max(x, 0), WIDTH), Math.min(Math.max(y, 0), HEIGHT)];
  const pointer = (event) => {
    const { left, top, width, height } = picture.getBoundingClientRect();
    return [((event.clientX - left) / width) * WIDTH, ((event.clientY - top) / height) * HEIGHT];
  };

  const drawAxes = onChange(([[left, right, bottom, top], columns]) => {
    const text = (words, x, y, anchor) => svg("text", { x, y, "text-anchor": anchor, class: "qda-tick" }, words);
    const xs = ticks(left, right).map((value) => [signed(value), toFrame([value, top])[0]]);
    const ys = ticks(bottom, top).map((value) => [signed(value), toFrame([left, value])[1]]);
    const grid = [...xs.map(([, x]) => `M${x} 0V${HEIGHT}`), ...ys.map(([, y]) => `M0 ${y}H${WIDTH}`)].join("");
    const long = columns[0].length > 3; // Then it needs a line to itself, above the numbers.
    axes.replaceChildren(
      svg("path", { class: "qda-grid", d: grid }),
      ...xs.map(([words, x]) => text(words, x, HEIGHT - 6, "middle")),
      ...ys.map(([words, y]) => text(words, 6, y + 4, "start")),
      fill(text(columns[0], WIDTH - 8, HEIGHT - 6, "end"), { dy: long ? "-1.4em" : "-0.2em" }, []),
      fill(text(columns[1], 6, 4, "start"), { dy: "1em" }, []),
    );
  });

  function draw(description) {
    const { scene } = link;
    const count = scene.points.flat().length / 2,
      radius = count > 1000 ? 2 : count > 300 ? 3 : 4;
    picture.setAttribute("aria-label", description);
    node.classList.toggle("qda-crowded", count > 1000);
    drawAxes([scene.view, scene.columns]);
    drawNotice(scene.notice);
    for (const k of CLASSES) {
      regions[k].forEach((layer, i) => setPath(layer, trace(scene.regions[k]?.[i] ?? [])));
      ellipses[k].forEach((ring, i) => setPath(ring, trace([scene.ellipses[k]?.[i] ?? []])));
      const [places, shape] = [scene.points[k] ?? [], marker(k, radius)];
      let d = "";
      for (let i = 0; i < places.length; i += 2) d += `M${places[i] / 10} ${places[i + 1] / 10}${shape}`;
      setPath(points[k], d);
    }
    if (striped) setPath(hatch, regions[1][0].getAttribute("d"));
    setPath(boundary, trace(scene.boundary));
    setPath(lda, trace(scene.lda));
  }
  return { node, picture, draw, toFrame, toData, clamp, pointer };
}

function place(node, [x, y]) {
  node.style.left = `${(100 * x) / WIDTH}%`;
  node.style.top = `${(100 * y) / HEIGHT}%`;
}

// ---- The ellipse explorer.

/** It moves at once, without waiting for the model, which may be busy. */
function handle(link, plane, kind, owner) {
  let at = [0, 0],
    grip = null,
    mine = 0;
  const node = html("button", { type: "button", class: "qda-handle", "data-handle": kind });
  const moveTo = (to, snap) => {
    place(node, (at = plane.clamp(to)));
    mine = link.send({ do: "drag", k: owner(), handle: kind, to: plane.toData(at), snap }, kind + owner());
  };
  const select = () => owner() === link.scene.selected || link.send({ do: "set", name: "selected", value: owner() });
  let wanted;
  const draw = (to) => {
    wanted = to;
    if (!grip && link.scene.done >= mine) place(node, (at = plane.toFrame(to)));
  };
  draggable(node, {
    down(event) {
      grip = plane.pointer(event).map((value, i) => at[i] - value);
      plane.node.dataset.dragging = kind;
      select();
    },
    move: (event) =>
      moveTo(
        plane.pointer(event).map((value, i) => value + grip[i]),
        true,
      ),
    up() {
      grip = null;
      delete plane.node.dataset.dragging;
      draw(wanted);
    },
  });
  node.addEventListener("click", (event) => event.detail || select()); // By keyboard.
  node.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [right, up] = ARROWS[event.key],
      stride = WIDTH / (event.shiftKey ? 24 : 120);
    moveTo([at[0] + right * stride, at[1] - up * stride], false);
  });
  return { node, draw };
}

function histograms() {
  const [top, floor] = [2, 52];
  const bars = CLASSES.map((k) => svg("path", { class: `qda-bars qda-k${k}` }));
  const pattern = stripes(),
    hatch = svg("path", { fill: pattern.fill });
  const words = box("qda-note");
  const axis = svg("path", { class: "qda-fisher", d: arrowPath([0, floor + 5, WIDTH - 1, floor + 5]) });
  const look = { class: "qda-histograms", viewBox: `0 0 ${WIDTH} ${floor + 12}`, role: "img" };
  const picture = svg("svg", { ...look, "aria-label": "Each class's histogram along Fisher's direction" });
  picture.append(pattern.node, ...bars, hatch, axis);
  const node = box("qda-strip", words, picture);
  function draw(fisher) {
    const counts = fisher?.counts ?? [],
      most = Math.max(10, ...counts.flat());
    bars.forEach((bar, k) => {
      const steps = counts[k]?.map(
        (n, i, all) => `V${floor - ((floor - top) * n) / most}H${(WIDTH * (i + 1)) / all.length}`,
      );
      setPath(bar, steps ? `M0 ${floor}${steps.join("")}V${floor}z` : "");
    });
    setPath(hatch, bars[1].getAttribute("d"));
    axis.style.visibility = fisher ? "" : "hidden";
    setText(
      words,
      fisher ? "The points along Fisher's direction" : "The centres coincide, so Fisher's direction does not exist.",
    );
  }
  return { node, draw };
}

function arrowPath([x0, y0, x1, y1]) {
  const angle = Math.atan2(y1 - y0, x1 - x0);
  const barb = (turn) => `${x1 - 10 * Math.cos(angle + turn)} ${y1 - 10 * Math.sin(angle + turn)}`;
  return `M${x0} ${y0}L${x1} ${y1}M${barb(0.5)}L${x1} ${y1}L${barb(-0.5)}`;
}

function ellipseExplorer(link) {
  const { presets, view, spreads } = link.scene;
  const load = (name) => link.send({ do: "preset", name });
  const plane = makePlane(link, { layers: 1, striped: false });
  const [outline, targets, arrow] = ["qda-outline", "qda-target", "qda-fisher"].map((kind) =>
    svg("path", { class: kind }),
  );
  const spokes = svg("path", { class: "qda-spokes" });
  plane.picture.append(outline, targets, spokes, arrow);
  const centres = CLASSES.map((k) => handle(link, plane, "centre", () => k));
  centres.forEach(({ node }, k) =>
    fill(node, { "aria-label": `Move class ${k}`, title: "Drag to move" }, [k]).classList.add(`qda-k${k}`),
  );
  const [length, width] = ["length", "width"].map((kind) => handle(link, plane, kind, () => link.scene.selected));
  fill(length.node, { "aria-label": "Stretch and turn", title: "Drag to stretch and turn" }, []);
  fill(width.node, { "aria-label": "Widen", title: "Drag to widen" }, []);
  plane.node.append(...[...centres, length, width].map(({ node }) => node));

  const spread = { min: spreads[0], max: spreads[1], step: 0.05 };
  const sliders = Object.entries({
    x: ["centre x₁", { min: view[0], max: view[1], step: 0.1 }],
    y: ["centre x₂", { min: view[2], max: view[3], step: 0.1 }],
    length: ["length", spread],
    width: ["width", spread],
    angle: ["tilt", { min: -180, max: 180, step: 5, format: (value) => `${Math.round(value) || 0}°` }],
    prior: ["prior π", { min: 0.05, max: 0.95, step: 0.05 }],
  }).map(([name, [label, range]]) => ({
    name,
    ...slider(link, label, range, (value) => ({ do: "slide", k: link.scene.selected, name, value })),
  }));
  const switches = [toggle(link, "Shared covariance", "shared"), toggle(link, "Fit to the points", "fitted")];
  const select = (value) => link.send({ do: "set", name: "selected", value });
  const classes = choices(
    "Class to change",
    CLASSES.map((k) => [classIcon(k), `class ${k}`]),
    select,
  );
  const third = button("", () => link.send({ do: "third" }));
  const conics = html("select", { "aria-label": "Each kind of conic" }, new Option("Every conic…", ""));
  conics.append(...presets.conics.map((name) => new Option(name)));
  conics.addEventListener("change", () => conics.value && load(conics.value));

  const [title, verdicts, priors] = [box("qda-title"), box("qda-verdicts"), box("qda-note")];
  const [accuracy, strip, key] = [table("qda-accuracy"), histograms(), box("qda-key")];
  const drawVerdicts = onChange((list) =>
    verdicts.replaceChildren(
      ...list.map(({ pair, kind, eigenvalues, signs }) =>
        html(
          "div",
          {},
          box(
            "qda-verdict",
            list.length > 1 ? `${pair.join(" and ")}: ` : "",
            html("b", { class: "qda-kind" }, kind),
            html("span", {}, signs),
          ),
          box("qda-note", `Q's eigenvalues: ${eigenvalues}`),
        ),
      ),
    ),
  );
  const drawKey = onChange(([shared, apart]) =>
    key.replaceChildren(
      keyed("qda-boundary", shared ? "LDA" : "QDA"),
      shared ? "" : keyed("qda-lda", "LDA"),
      keyed("qda-fisher", "Fisher's direction"),
      keyed("qda-ellipse qda-k0", "distance 1"),
      keyed("qda-ellipse qda-at2 qda-k0", "distance 2"),
      apart ? keyed("qda-outline", "true shape") : "",
    ),
  );
  const [opening, ...lessons] = presets.lessons;
  const toolbar = [
    ...lessons.map((name) => button(name, () => load(name))),
    conics,
    button("Reset", () => load(opening)),
  ];

  function draw() {
    const { scene } = link,
      K = scene.priors.length;
    const kinds = scene.verdicts.map(({ kind }) => kind).join(", ");
    plane.draw(`${scene.title}. Boundary: ${kinds}.`);
    centres.forEach(({ node, draw }, k) => {
      node.hidden = classes.buttons[k].hidden = k >= K;
      node.classList.toggle("qda-selected", k === scene.selected);
      if (k < K) draw(scene.handles.centres[k]);
    });
    length.draw(scene.handles.length);
    width.draw(scene.handles.width);
    const { centres: means, length: tip, width: side } = scene.handles;
    setPath(spokes, `M${[tip, means[scene.selected], side].map(plane.toFrame).join("L")}`);
    setPath(outline, scene.shared || scene.fitted ? trace([scene.outline]) : "");
    setPath(targets, trace(scene.targets));
    setPath(arrow, scene.fisher ? arrowPath(scene.fisher.arrow.map((value) => value / 10)) : "");
    strip.draw(scene.fisher);
    drawKey([scene.shared, scene.shared || scene.fitted]);
    setText(title, scene.title);
    drawVerdicts(scene.verdicts);
    accuracy.draw({ rows: scene.accuracy });
    switches.forEach(({ draw }) => draw());
    classes.draw(scene.selected);
    sliders.forEach(({ name, draw }) => draw(scene.sliders[name]));
    setText(priors, `Priors: ${scene.priors.map((prior) => prior.toFixed(2)).join(", ")}`);
    setText(third, K === 3 ? "Remove class 2" : "Add a class");
    if (!link.waiting().length) conics.value = scene.conic ?? "";
  }
  const panel = [
    box("qda-readout", title, fill(verdicts, { "aria-live": "polite" }, []), accuracy.node),
    box("qda-group", ...switches.map(({ node }) => node)),
    box("qda-group", classes.node, ...sliders.map(({ node }) => node), priors),
    box(
      "qda-row",
      third,
      button("Resample", () => link.send({ do: "resample" })),
    ),
    box("qda-note", "Drag a number to move its class, the ring to stretch and turn it, and the diamond to widen it."),
  ];
  return { label: "Ellipse explorer", toolbar, stage: [plane.node, key, strip.node], panel, footer: [], draw };
}

// ---- The playground.

const TOOLS = {
  add: "Click to add a point, or drag to lay a trail.",
  move: "Drag a point to move it.",
  erase: "Click or drag over points to erase them.",
};

function playground(link) {
  let tool = "add",
    pen = 0,
    at = [WIDTH / 2, HEIGHT / 2],
    stroke = null;
  const plane = makePlane(link, { layers: 1 + link.scene.confidence.length, striped: true });
  const [cursor, hint] = [box("qda-cursor"), box("qda-note")];
  fill(
    plane.node,
    {
      tabindex: 0,
      role: "application",
      "aria-label": "Points. Arrow keys move the cursor, and Enter uses the tool.",
    },
    [cursor],
  );
  cursor.style.setProperty("--reach", `${(20 * link.scene.reach) / WIDTH}%`);

  const act = (name, series) => link.send({ do: name, at: plane.toData(at), k: pen }, series);
  function point(to) {
    place(cursor, (at = plane.clamp(to)));
    cursor.hidden = false;
    if (!stroke) return act("probe", "probe");
    if (tool === "move") return act("move", "move");
    // Fill in the way, so that a quick stroke leaves the same trail as a slow one.
    const end = at,
      gap = tool === "add" ? 14 : link.scene.reach / 20;
    for (let left; (left = Math.hypot(end[0] - stroke[0], end[1] - stroke[1])) >= gap; act(tool)) {
      at = stroke = stroke.map((value, i) => value + ((end[i] - value) * gap) / left);
    }
    at = end;
  }
  function begin() {
    stroke = at;
    act("begin");
    if (tool !== "move") act(tool);
  }
  const end = () => (stroke = null);
  draggable(plane.node, {
    down(event) {
      end();
      point(plane.pointer(event));
      begin();
    },
    move: (event) => point(plane.pointer(event)),
    up: end,
  });
  plane.node.addEventListener("pointermove", (event) => event.buttons || point(plane.pointer(event)));
  plane.node.addEventListener("focus", () => plane.node.matches(":focus-visible") && point(at));
  plane.node.addEventListener("blur", end);
  plane.node.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) {
      const [right, up] = ARROWS[event.key],
        stride = event.shiftKey ? 40 : 8;
      point([at[0] + right * stride, at[1] - up * stride]);
    } else if (pressed(event)) {
      const holding = stroke; // With Move, one press picks a point up and the next puts it down.
      if (!holding) begin();
      if (holding || tool !== "move") end();
    } else if (event.key === "z" && (event.ctrlKey || event.metaKey)) {
      link.send({ do: "undo" });
    } else return;
    event.preventDefault();
  });
  cursor.hidden = true;

  const [labels, counts] = [0, 1].map(() => CLASSES.map(() => html("span")));
  const tools = choices("Tool", [["Add"], ["Move"], ["Erase"]], (i) => choose(Object.keys(TOOLS)[i], pen));
  const pens = choices(
    "Class to add",
    CLASSES.map((k) => [classIcon(k), labels[k], counts[k]]),
    (k) => choose("add", k),
  );
  pens.node.classList.add("qda-pens");
  function choose(newTool, newPen) {
    [tool, pen] = [newTool, newPen];
    tools.draw(Object.keys(TOOLS).indexOf(tool));
    pens.draw(tool === "add" ? pen : -1);
    plane.node.dataset.tool = tool;
    setText(hint, TOOLS[tool]);
  }
  choose(tool, pen);

  const share = { min: 0, max: 1, step: 0.01 };
  const sliders = Object.entries({
    ridge: ["ridge ε", { ...share, format: (value) => Number(value.toPrecision(3)) }],
    shrinkage: ["shrinkage α", share],
    pooling: ["pooling λ", share],
  }).map(([name, [label, range]]) => ({
    name,
    ...slider(link, label, range, (value) => ({ do: "set", name, value })),
  }));
  const gaussians = toggle(link, "Show the Gaussians", "show_gaussians");
  const undo = button("Undo", () => link.send({ do: "undo" }));
  const [accuracy, scores, where] = [table("qda-accuracy"), table("qda-scores"), box("qda-note")];
  const levels = link.scene.confidence.map((level) => `${100 * level}%`).join(", ");
  const key = box(
    "qda-key",
    keyed("qda-boundary", "QDA"),
    keyed("qda-lda", "LDA"),
    `Shades deepen at posteriors of ${levels}`,
  );
  const starts = link.scene.presets.map((name) => button(name, () => link.send({ do: "preset", name })));

  function draw() {
    const { scene } = link;
    plane.draw(scene.names.map((name, k) => `${name}: ${scene.points[k].length / 2} points`).join(". "));
    for (const k of CLASSES) {
      setText(labels[k], scene.names[k]);
      pens.buttons[k].title = scene.names[k];
      setText(counts[k], ` ${scene.points[k].length / 2}`);
    }
    fill(sliders[0].input, { max: scene.max_ridge, step: scene.max_ridge / 100 }, []);
    for (const { name, node, draw } of sliders) {
      draw(scene.sliders[name]);
      node.classList.toggle("qda-mends", scene.notice?.mend.includes(name) ?? false);
    }
    gaussians.draw();
    undo.setAttribute("aria-disabled", !scene.can_undo);
    accuracy.draw({ rows: scene.accuracy });
    scores.draw(scene.table ?? { rows: [] });
    const idle = scene.boundary.length ? "Point anywhere on the plane to see its scores." : "";
    setText(where, scene.table ? `Scores at ${scene.table.place}` : idle);
  }
  const panel = [
    box("qda-readout", accuracy.node),
    box("qda-group", box("qda-row", tools.node, undo), pens.node, hint),
    box("qda-group", ...sliders.map(({ node }) => node)),
    box("qda-group", gaussians.node),
  ];
  const [toolbar, footer] = [[box("qda-note", "Start from"), ...starts], [box("qda-probe", where, scores.node)]];
  return { label: "Point playground", toolbar, stage: [plane.node, key], panel, footer, draw };
}

// ---- Putting one on the page.

function render({ model, el }) {
  const link = connect(model);
  const build = { ellipses: ellipseExplorer, playground }[link.scene.widget];
  const { label, toolbar, stage, panel, footer, draw } = build(link);
  const late = html("div", { class: "qda-late", role: "status" });
  const root = html(
    "div",
    { class: `qda qda-${link.scene.widget}`, role: "group", "aria-label": label },
    box("qda-row", ...toolbar),
    box("qda-body", box("qda-stage", ...stage, late), box("qda-panel", ...panel)),
    ...footer,
  );
  // A notebook would take these keys for its own commands. Shift+Enter still runs the cell.
  root.addEventListener("keydown", (event) => {
    if (pressed(event) || event.key in ARROWS || /^(Home|End|Page)/.test(event.key)) event.stopPropagation();
  });
  let timer;
  link.sent = () => {
    const waiting = link.waiting().length > 0;
    root.setAttribute("aria-busy", waiting);
    if (waiting)
      timer ??= setTimeout(() => setText(late, "Waiting for Python. Is it busy, or was it restarted?"), 2000);
  };
  function update() {
    link.scene = JSON.parse(model.get("scene"));
    clearTimeout(timer);
    timer = undefined;
    setText(late, "");
    draw();
    link.sent();
  }
  // Words in the plane keep their size when it shrinks.
  const sizes = new ResizeObserver(([{ contentRect }]) => {
    root.style.setProperty("--zoom", Math.max(1, WIDTH / (contentRect.width || WIDTH)));
  });
  sizes.observe(stage[0]);
  model.on("change:scene", update);
  update();
  el.append(root);
  return () => {
    model.off("change:scene", update);
    sizes.disconnect();
    clearTimeout(timer);
  };
}

export default { render };
