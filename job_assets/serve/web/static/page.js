// What every page gains from scripts. Without them each still works, and a pending part needs a reload.

const POLL_MILLISECONDS = 250;
const FOLLOW_MILLISECONDS = 2000;

const laterPage = async () => new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");

// Parts that the server was still working out are replaced by those of a later copy of this page.
async function fillPending() {
  const parts = document.querySelectorAll("[data-pending]");
  if (!parts.length) return;
  await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  const later = await laterPage();
  for (const part of parts) {
    const fresh = later.getElementById(part.id);
    if (!fresh) return location.reload();
    if (!fresh.hasAttribute("data-pending")) part.replaceWith(fresh);
  }
  document.dispatchEvent(new Event("filled"));
  fillPending();
}

async function tryOperation(event) {
  event.preventDefault();
  const form = event.target;
  const parameters = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  const path = form.getAttribute("action").replace(/\{(\w+)\}/g, (_, name) => {
    const value = parameters.get(name);
    parameters.delete(name);
    return encodeURIComponent(value);
  });
  const address = parameters.size ? `${path}?${parameters}` : path;
  form.querySelector("output").textContent = `GET ${address}\n${await answerTo(address)}`;
}

async function answerTo(address) {
  try {
    const response = await fetch(address);
    const isJson = response.headers.get("content-type")?.includes("json");
    const body = isJson ? JSON.stringify(await response.json(), null, 2) : await response.text();
    return `${response.status} ${response.statusText}\n\n${body}`;
  } catch {
    return "The server did not answer. Check that it is still running.";
  }
}

// A dashboard follows the warehouse. What is being typed into its filters stays.
async function followFigures() {
  const figures = document.getElementById("figures");
  try {
    if (!document.hidden && (await (await fetch("/api/status")).json()).version !== figures.dataset.version) {
      const fresh = (await laterPage()).getElementById("figures");
      const filters = document.getElementById("filters");
      if (!fresh.querySelector("[data-pending]")) {
        if (filters?.dataset.isEdited) fresh.querySelector("#filters")?.replaceWith(filters);
        figures.replaceWith(fresh);
        document.dispatchEvent(new Event("filled"));
      }
    }
  } catch {
    // The server may be starting again, and the next turn asks once more.
  }
  setTimeout(followFigures, FOLLOW_MILLISECONDS);
}

if (document.getElementById("figures")) {
  setTimeout(followFigures, FOLLOW_MILLISECONDS);
  document.addEventListener("input", ({ target }) => target.form && (target.form.dataset.isEdited = "true"));
  // Going back restores what was last typed, and not what the page shows.
  addEventListener("pageshow", () => document.getElementById("filters")?.reset());
}

for (const form of document.querySelectorAll("[data-try]")) form.addEventListener("submit", tryOperation);

// Blank fields stay out of the address, which is there to be shared.
document.addEventListener("formdata", ({ formData }) => {
  const fields = [...formData];
  for (const [name] of fields) formData.delete(name);
  for (const [name, value] of fields) if (value) formData.append(name, value);
});

fillPending();
