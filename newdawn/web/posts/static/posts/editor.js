// The editor of posts: its buttons, its preview, its pictures and its draft.

import { keepDraft } from "./drafts.js";
import { ask, routes } from "./server.js";

function replace(area, text, start = area.selectionStart, end = area.selectionEnd, selection = "end") {
  area.setRangeText(text, start, end, selection);
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

// Markdown ignores a mark that has a space on its inner side.
function wrap(area, mark) {
  const selected = area.value.slice(area.selectionStart, area.selectionEnd);
  const [, before, words, after] = selected.match(/^(\s*)(.*?)(\s*)$/s);
  const start = area.selectionStart + before.length + mark.length;
  replace(area, `${before}${mark}${words}${mark}${after}`);
  area.setSelectionRange(start, start + words.length);
}

function prefix(area, mark) {
  const start = area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;
  replace(area, area.value.slice(start, area.selectionEnd).replace(/^/gm, mark), start);
}

function enhance(editor) {
  const area = editor.querySelector("textarea");
  const part = (selector) => editor.querySelector(selector);
  const [picker, pane, toggle] = ["[type=file]", "[data-previewed]", "[data-preview]"].map(part);
  let uploads = 0;

  function tell(message, failed = false) {
    Object.assign(part("p [role=status]"), { textContent: message, className: failed ? "failed" : "" });
  }

  function count() {
    const [length, limit] = [[...area.value].length, Number(editor.dataset.limit)];
    const words = `${length.toLocaleString("en")} of ${limit.toLocaleString("en")}`;
    Object.assign(part("[data-count]"), { textContent: length ? words : "", className: length > limit ? "failed" : "" });
  }

  function showPreview(shown) {
    [pane.hidden, area.hidden, toggle.ariaPressed] = [!shown, shown, String(shown)];
  }

  async function preview() {
    if (!pane.hidden) return showPreview(false);
    // The server has cleaned this HTML, as it does for the post itself.
    pane.innerHTML = (await ask(area, routes.preview, { text: area.value })).html || "Nothing is written yet.";
    showPreview(true);
  }

  async function upload(files) {
    showPreview(false);
    for (const picture of files) {
      const most = Number(editor.dataset.maxUpload);
      if (picture.size > most) throw new Error(`A picture's file can have ${most / 1e6} MB. Save it smaller.`);
      tell(`Uploading ${picture.name}…`);
      uploads++;
      const { address } = await ask(area, routes.upload, { picture }).finally(() => uploads--);
      // The file's name is left out, since it may say more than its owner meant to.
      const gap = /(^|\n)$/.test(area.value.slice(0, area.selectionEnd)) ? "" : "\n";
      replace(area, `${gap}![Picture](${address})\n`, area.selectionEnd);
      tell("Picture added. Describe it between the square brackets.");
    }
  }

  const attempt = (work) => work.catch((error) => tell(error.message, true));

  part(".tools").addEventListener("click", ({ target }) => {
    const asked = target.closest("button")?.dataset ?? {};
    if ("preview" in asked) attempt(preview());
    if ("picture" in asked) picker.click();
    if (!asked.wrap && !asked.prefix) return;
    showPreview(false);
    area.focus();
    if (asked.wrap) wrap(area, asked.wrap);
    else prefix(area, asked.prefix);
  });
  area.addEventListener("input", () => {
    count();
    showPreview(false);
  });
  // A browser cannot point out an empty field that is hidden.
  area.addEventListener("invalid", () => showPreview(false));
  count();

  if (picker) {
    part("[data-library]").href = routes.library;
    picker.addEventListener("change", () => {
      attempt(upload([...picker.files]));
      picker.value = "";
    });
    for (const [type, holder] of [["paste", "clipboardData"], ["drop", "dataTransfer"]]) {
      area.addEventListener(type, (event) => {
        // Word puts a picture of the copied words beside the words themselves.
        if (!event[holder].files.length || (type === "paste" && event[holder].getData("text/plain"))) return;
        event.preventDefault();
        attempt(upload([...event[holder].files]));
      });
    }
    const waitForUploads = (event) => {
      if (!uploads) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      tell("A picture is still uploading. Send the post when it is in.", true);
    };
    area.form.addEventListener("submit", waitForUploads, { capture: true });
  }
  keepDraft(area, tell);
}

const enhanced = new WeakSet();

function enhanceAll() {
  for (const editor of document.querySelectorAll("form .editor")) {
    if (!enhanced.has(editor)) enhance(editor);
    enhanced.add(editor);
  }
}

if (routes) {
  enhanceAll();
  document.addEventListener("htmx:afterSwap", enhanceAll);
}
