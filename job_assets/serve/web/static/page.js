// What every page gains from scripts. Without them each still works, and a pending part needs a reload.

const POLL_MILLISECONDS = 700;

// Parts that the server was still working out are replaced by those of a later copy of this page.
async function fillPending() {
  const parts = document.querySelectorAll("[data-pending]");
  if (!parts.length) return;
  await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  const later = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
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
  const response = await fetch(address);
  const body = JSON.stringify(await response.json(), null, 2);
  form.querySelector("output").textContent = `GET ${address}\n${response.status} ${response.statusText}\n\n${body}`;
}

for (const form of document.querySelectorAll("[data-try]")) form.addEventListener("submit", tryOperation);

// Blank fields stay out of the address, which is there to be shared.
document.addEventListener("formdata", ({ formData }) => {
  const fields = [...formData];
  for (const [name] of fields) formData.delete(name);
  for (const [name, value] of fields) if (value) formData.append(name, value);
});

fillPending();
