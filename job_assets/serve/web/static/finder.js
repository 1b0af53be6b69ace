// Applies a search or a match without leaving the page, so that the filter panel and the focus stay where they are.

const form = document.getElementById("finder");
const byId = (id) => document.getElementById(id);
let running = null;
let shownSearch = location.search;

async function apply(submitter) {
  const fields = new FormData(form, submitter);
  const isPost = form.method === "post";
  const parameters = new URLSearchParams(isPost ? [] : fields);
  const address = form.getAttribute("action") + (parameters.size ? `?${parameters}` : "");
  const typedWhenSent = new Map([...form.elements].map((field) => [field, field.value]));
  running?.abort();
  const { signal } = (running = new AbortController());
  byId("found").setAttribute("aria-busy", "true");
  let later;
  try {
    const response = await fetch(address, isPost ? { method: "POST", body: fields, signal } : { signal });
    later = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    if (signal.aborted) return;
  }
  // Whatever went wrong, such as a login that has lapsed, the browser shows it best.
  if (!later?.getElementById("found") || later.querySelector("[data-pending]")) return form.submit();
  show(later, typedWhenSent);
  if (submitter?.name === "page") byId("results").focus();
  if (!isPost && address !== location.pathname + location.search) history.pushState(null, "", address);
  shownSearch = location.search;
}

function show(later, typedWhenSent) {
  const focused = document.activeElement;
  const opened = [...document.querySelectorAll("#found details[open][id]")];
  // After a refusal the filters stay as they were typed, to be corrected.
  const part = later.getElementById("filters") || !byId("filters") || !later.getElementById("results") ? "found" : "results";
  byId("found").removeAttribute("aria-busy");
  byId(part).replaceWith(later.getElementById(part));
  for (const { id } of opened) byId(id)?.setAttribute("open", "");
  if (focused !== byId("city")) byId("city").value = later.getElementById("city").value;
  if (!focused.isConnected) refocus(focused, typedWhenSent.get(focused));
  document.title = later.title;
  document.querySelector("link[rel=alternate]")?.replaceWith(later.querySelector("link[rel=alternate]"));
  byId("announcer").textContent = document.querySelector(".found")?.textContent ?? "";
}

function refocus(old, sent) {
  const same = (field) => field.name === old.name && field.value === old.value;
  const fresh = byId(old.id) ?? [...form.elements].find(same) ?? byId("results");
  if (fresh?.type === "text" && old.value !== sent) fresh.value = old.value;
  fresh?.closest("section > details")?.setAttribute("open", "");
  fresh?.focus();
  if (fresh?.type === "text") fresh.setSelectionRange(old.selectionStart, old.selectionEnd);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  apply(event.submitter);
});

// The box names the cities. Their ticks are another way to fill it.
document.addEventListener("formdata", ({ target, formData }) => {
  if (target !== form) return;
  formData.delete("city");
  if (byId("city").value) formData.set("city", byId("city").value);
});

document.addEventListener("change", ({ target }) => {
  if (target.form !== form || !target.closest("#filters")) return;
  if (target.name === "city") {
    byId("city").value = [...document.querySelectorAll("#by-city :checked")].map((tick) => tick.value).join("; ");
  }
  apply();
});

// A file is read in place of the text, so pasting must let go of it.
form.elements.text?.addEventListener("input", () => (form.elements.file.value = ""));

// Links that reorder or narrow this search take along words that were typed but not yet sent.
document.addEventListener("click", ({ target }) => {
  const link = target.closest(".toolbar a, .chosen-filters a");
  if (!link) return;
  const address = new URL(link.href);
  if (form.elements.q.value) address.searchParams.set("q", form.elements.q.value);
  else address.searchParams.delete("q");
  link.href = address;
});

// Going back must show the earlier search, not what was typed over it.
addEventListener("popstate", () => location.search !== shownSearch && location.reload());
addEventListener("pageshow", ({ persisted }) => persisted && form.method === "get" && location.reload());
