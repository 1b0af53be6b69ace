// Suggests employers under each input[data-suggests]. Choosing one opens its page, or with
// data-suggests="text" fills in its name. Until one is chosen, Enter submits the form as it was typed.

const MOST_SUGGESTIONS = 7;
const PAUSE_MILLISECONDS = 60;
const LEAST_WIDTH = 320;
const COUNTRIES = new Intl.DisplayNames("en", { type: "region" });

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const counted = (count, what) => count && `${count.toLocaleString("en")} ${what}${count === 1 ? "" : "s"}`;

function described(employer) {
  const countries = employer.sponsored_in.map((code) => COUNTRIES.of(code)).join(", ");
  return [
    employer.other_name && `Also ${employer.other_name}`,
    counted(employer.open_jobs, "open job"),
    counted(employer.certified_filings, "certified filing"),
    countries && `Has sponsored: ${countries}`,
  ].filter(Boolean).join(" · ") || "Employer";
}

function suggest(input) {
  const list = element("ul", { id: `${input.name}-suggestions`, className: "suggestions", role: "listbox", ariaLabel: "Employers", hidden: true });
  const status = element("p", { className: "unseen", ariaLive: "polite" });
  let employers = [], active = -1, timer, request;
  input.form.append(list, status);
  Object.assign(input, { ariaHasPopup: "listbox", ariaAutoComplete: "list", autocomplete: "off" });
  input.setAttribute("aria-controls", list.id);

  function activate(position) {
    active = position;
    for (const [at, option] of [...list.children].entries()) option.ariaSelected = at === active;
    if (active < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[active].id);
    list.children[active].scrollIntoView({ block: "nearest" });
  }

  function show(found) {
    employers = found;
    list.replaceChildren(...found.map((employer, at) => {
      const option = element("li", { id: `${list.id}-${at}`, role: "option", onclick: () => choose(employer) });
      option.append(element("strong", { textContent: employer.name }), element("small", { textContent: described(employer) }));
      return option;
    }));
    list.hidden = !found.length;
    status.textContent = found.length ? `${counted(found.length, "employer")} suggested. Use the arrow keys to choose.` : "";
    const box = input.closest("label");
    const width = Math.min(Math.max(box.offsetWidth, LEAST_WIDTH), input.form.clientWidth - box.offsetLeft + input.form.offsetLeft);
    Object.assign(list.style, { top: `${box.offsetTop + box.offsetHeight + 6}px`, left: `${box.offsetLeft}px`, width: `${width}px` });
    activate(-1);
  }

  function cancel() {
    clearTimeout(timer);
    request?.abort();
  }

  function close() {
    cancel();
    show([]);
  }

  function choose(employer) {
    close();
    if (input.dataset.suggests === "text") input.value = employer.name;
    else location.assign(`/companies/${encodeURIComponent(employer.id)}`);
  }

  async function ask() {
    const q = input.value.trim();
    if (q.length < 2) return close();
    request = new AbortController();
    try {
      const response = await fetch(`/api/companies?${new URLSearchParams({ q, page_size: MOST_SUGGESTIONS })}`, request);
      show(response.ok ? (await response.json()).employers : []);
    } catch (error) {
      if (error.name !== "AbortError") show([]);
    }
  }

  input.addEventListener("input", () => {
    cancel();
    activate(-1);
    timer = setTimeout(ask, PAUSE_MILLISECONDS);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    // The text as typed is one of the stops.
    if (step && employers.length) activate(((active + 1 + step + employers.length + 1) % (employers.length + 1)) - 1);
    else if (step) ask();
    else if (event.key === "Enter" && active >= 0) choose(employers[active]);
    else if (event.key === "Escape" && employers.length) close();
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", close);
  input.form.addEventListener("submit", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the input keeps the focus
}

for (const input of document.querySelectorAll("input[data-suggests]")) suggest(input);
