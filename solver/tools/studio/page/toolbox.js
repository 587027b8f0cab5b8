// The controls above the board: its tools and signs, and the data that are typed or ticked.

import { button, input, make, part, prose, select } from "./dom.js";

/** @import { Field } from "./messages.js" */
/** @import { Tools } from "./tools.js" */
/** Runs a change on the tools of the open painting. @typedef {(change: (tools: Tools) => unknown) => void} Apply */

/** @type {WeakMap<Element, string>} */
const madeFrom = new WeakMap();

/**
 * Controls are made again only when their source changes, so that none is replaced under a click or the focus.
 * @template T @param {HTMLElement} holder @param {T[]} source @param {(each: T) => Node} control
 */
function fill(holder, source, control) {
  const key = JSON.stringify(source);
  if (madeFrom.get(holder) !== key) holder.replaceChildren(...source.map(control));
  madeFrom.set(holder, key);
  holder.hidden = !source.length;
}

/** @param {string} id @param {string | null} chosen */
function check(id, chosen) {
  for (const each of part(id).querySelectorAll("button")) each.ariaChecked = String(each.value === chosen);
}

/** Leaves a box alone while the author types in it. @param {HTMLInputElement} box @param {string} value */
function showIn(box, value) {
  if (document.activeElement !== box) box.value = value;
}

const wordsFor = (/** @type {string} */ name) => name.replaceAll("_", " ");

export class Toolbox {
  #apply;

  /** @param {Apply} apply */
  constructor(apply) {
    this.#apply = apply;
    const useSign = (/** @type {string} */ sign) => sign && apply((tools) => tools.useSign(sign));
    input("other-sign").oninput = () => useSign(input("other-sign").value);
    select("more-signs").onchange = () => useSign(select("more-signs").value);
    input("label").oninput = () => apply((tools) => tools.setLabel(input("label").value.trim()));
    button("clear-tool").onclick = () => apply(({ painting, tool }) => painting.clear(tool.fields));
  }

  /** @param {Tools} tools */
  show(tools) {
    const { tool, all, modes, mode, painting } = tools;
    const names = all.length > 1 ? all.map(({ name }) => name) : [];
    fill(part("toolset"), names, (name) => this.#choice(name, (each) => each.choose(name), wordsFor(name)));
    check("toolset", tool.name);
    const modeNames = Object.keys(modes).length > 1 ? Object.keys(modes) : [];
    fill(part("modes"), modeNames, (name) => this.#choice(name, (each) => (each.mode = name), name));
    check("modes", mode);
    button("clear-tool").hidden = !names.length;
    button("clear-tool").textContent = `Clear ${wordsFor(tool.name)}`;
    const hasLabels = tool.fields[0].type === "map";
    part("label-box").hidden = !hasLabels;
    input("label").disabled = tools.label === undefined;
    showIn(input("label"), tools.label ?? "");
    part("hint").textContent = modes[mode] + (hasLabels ? " Then type its total or label." : "");
    const { name, about } = tool.fields[0];
    part("field-about").replaceChildren(...(about && tool.kind === "signs" ? prose(`\`${name}\`: ${about}`) : []));
    this.#showSigns(tools);

    const settings = painting.fieldsThatAre(["flag", "text", "shapes"]);
    fill(part("settings"), settings, (field) => this.#setting(field));
    for (const box of part("settings").querySelectorAll("input")) {
      const content = painting.contents[box.name];
      if (box.type === "checkbox") box.checked = content;
      else showIn(box, Array.isArray(content) ? content.join(", ") : content);
    }
  }

  /** @param {string} value @param {(tools: Tools) => unknown} change @param {(Node | string)[]} children */
  #choice(value, change, ...children) {
    return make("button", { role: "radio", value, onclick: () => this.#apply(change) }, ...children);
  }

  /** @param {Tools} tools */
  #showSigns(tools) {
    const { palette, tool } = tools;
    const brush = tools.mode === "Paint" ? tools.brush : null;
    fill(part("signs"), palette?.signs ?? [], ({ sign, name, symbol, color, ink }) => {
      const tile = make("b", {}, symbol || (tool.kind === "picture" ? "" : sign));
      Object.assign(tile.style, { background: color, color: ink });
      const use = (/** @type {Tools} */ each) => (each.painting.beginStep(), each.useSign(sign));
      return Object.assign(this.#choice(sign, use, tile, name && make("span", {}, name)), { title: sign });
    });
    check("signs", brush);
    const more = palette?.more ?? [];
    fill(select("more-signs"), more.length ? ["", ...more] : [], (sign) => new Option(sign || "more", sign));
    select("more-signs").value = brush && more.includes(brush) ? brush : "";
    const isOther = brush !== null && !more.includes(brush) && !palette?.signs.some(({ sign }) => sign === brush);
    select("more-signs").classList.toggle("chosen", select("more-signs").value !== "");
    input("other-sign").classList.toggle("chosen", isOther);
    input("other-sign").hidden = !palette?.is_open;
    input("other-sign").maxLength = palette?.takes_words ? 12 : 1;
    showIn(input("other-sign"), isOther ? brush : "");
    part("palette").hidden = !palette;
  }

  /** @param {Field} field */
  #setting({ name, edit, about }) {
    const box = make("input", {
      name,
      type: edit === "flag" ? "checkbox" : "text",
      className: edit,
      spellcheck: false,
    });
    const content = () => {
      if (edit === "flag") return box.checked;
      return edit === "text"
        ? box.value
        : box.value
            .split(",")
            .map((each) => each.trim())
            .filter(Boolean);
    };
    box.onfocus = () => this.#apply(({ painting }) => painting.beginStep());
    box.oninput = () =>
      this.#apply(({ painting }) => {
        if (edit === "flag") painting.beginStep();
        painting.set(name, content());
      });
    const title = make("span", {}, ...prose(about)).textContent;
    return make("label", { title }, ...(edit === "flag" ? [box, ` ${wordsFor(name)}`] : [`${wordsFor(name)} `, box]));
  }
}
