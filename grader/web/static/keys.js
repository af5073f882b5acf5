// The pages are plain links and forms. This gives them keys, and follows them without a reload.
"use strict";

const open = new Set(); // the panels that stay open from one answer to the next
const unticked = new Set(); // until a mark is given
let isBusy = false; // a key must never mark an answer that has not been seen
let bookmarked = null;

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

async function visit(address, body, isBack) {
  if (isBusy) return;
  isBusy = true;
  try {
    await bookmark();
    const response = await fetch(address, body ? { method: "POST", body } : {});
    const text = await response.text();
    const page = new DOMParser().parseFromString(text, "text/html");
    const refusal = page.getElementById("refusal");
    if (!page.getElementById("alert") || (body && refusal)) {
      // What was typed stays on the page.
      one("#alert").textContent = (refusal ?? page.body).textContent;
      return;
    }
    const isSame = response.url === location.href.split("#")[0];
    const scrolled = isSame ? all("main, aside").map((box) => box.scrollTop) : [];
    if (body?.has("do") && !isSame) unticked.clear();
    document.title = page.title;
    document.documentElement.lang = page.documentElement.lang;
    document.body.replaceWith(page.body);
    const hash = new URL(address, location.href).hash;
    if (!isSame && !isBack && (response.redirected || !body)) {
      history.pushState(null, "", response.url + hash);
    }
    settle(hash);
    scrolled.forEach((top, n) => all("main, aside")[n]?.scrollTo(0, top));
  } catch {
    one("#alert").textContent = document.body.dataset.offline;
  } finally {
    isBusy = false;
  }
}

function showPanels() {
  for (const panel of all(".guide")) panel.hidden = !open.has(panel.id);
  one("main").classList.toggle("folded", open.has("folded"));
  for (const button of all("[data-toggle]")) button.ariaPressed = open.has(button.dataset.toggle);
}

function settle(hash) {
  for (const box of all(".member input")) box.checked = !unticked.has(box.value);
  showPanels();
  one("main").focus({ preventScroll: true });
  if (hash) document.getElementById(decodeURIComponent(hash.slice(1)))?.scrollIntoView();
  const first = one("main").dataset.first;
  if (first) one(`[data-page="${first}"]`)?.scrollIntoView();
  bookmarked = first ? null : -1;
}

function pageInView() {
  if (one("main").scrollTop === 0) return -1;
  const top = one("main").getBoundingClientRect().top + one("main").clientHeight / 4;
  return all("[data-page]").findLastIndex((page) => page.getBoundingClientRect().top <= top);
}

async function bookmark() {
  const [address, page] = [one("main").dataset.bookmark, pageInView()];
  if (!address || page === bookmarked) return;
  bookmarked = page;
  await fetch(address, { method: "POST", body: new URLSearchParams({ page }) });
}

function keyOf(event) {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code); // on AZERTY, digits need Shift
  if (digit && !event.key.startsWith("Arrow")) return digit[1];
  return event.key.length === 1 ? event.key.toLowerCase() : event.key;
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.isComposing || event.altKey) return;
  if (target.matches("textarea, select, input:not([type=checkbox])")) {
    if (event.key === "Escape") one("main").focus();
    if (event.key === "Enter" && !event.shiftKey && target.dataset.submit) {
      event.preventDefault();
      document.getElementById(target.dataset.submit).click();
    }
    return;
  }
  const key = keyOf(event);
  if (event.ctrlKey || event.metaKey || (key === "Enter" && !target.matches("main, body"))) return;
  const step = { ",": -1, ";": 1, ".": 1 }[key];
  if (step) return one(`[data-page="${pageInView() + step}"]`)?.scrollIntoView();
  const control = all("[data-key]").find((each) => each.dataset.key.split(" ").includes(key));
  if (!control) return;
  event.preventDefault();
  if (control.matches("input, textarea")) control.focus();
  else if (!event.repeat) control.click();
});

document.addEventListener("click", (event) => {
  const toggle = event.target.closest("[data-toggle]")?.dataset.toggle;
  if (toggle) {
    if (!open.delete(toggle)) open.add(toggle);
    open.delete({ question: "model", model: "question" }[toggle]); // a small screen has room for one
    showPanels();
  }
  const link = event.target.closest("a[href]:not([download], [data-leave])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.closest("article, .guide, .choice") || link.origin !== location.origin) {
    window.open(link.href, "_blank", "noopener,noreferrer");
  } else visit(link.href);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches(".member input")) unticked[target.checked ? "delete" : "add"](target.value);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return;
  visit(event.target.getAttribute("action"), new FormData(event.target, event.submitter));
});

document.addEventListener("scrollend", () => bookmark().catch(() => {}), true);
addEventListener("popstate", () => visit(location.href, null, true));
settle(location.hash);
