// Keeps the page in step with the run. Names from the building are only ever set as text.
import { Panel } from "./panel.js";
import { Section } from "./section.js";

const POLL_MS = 100;
const RETRY_MS = 1000;
const MESSAGE_MS = 4000;

const token = new URLSearchParams(location.search).get("token");
const byId = (id) => document.getElementById(id);
let building, state, panel, section, messageTimer;

async function request(path, body) {
  const headers = { Authorization: `Bearer ${token}` };
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const reply = await fetch(path, { headers, ...post }).catch(() => {
    throw new Error("Hoistway is not answering. Trying again…");
  });
  if (!reply.ok) throw new Error((await reply.json()).error);
  return body ? null : reply.json();
}

function showError(error) {
  Object.assign(byId("message"), { textContent: error.message, hidden: false });
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => (byId("message").hidden = true), MESSAGE_MS);
}

function showBuilding() {
  document.title = byId("name").textContent = building.name || "Hoistway";
  panel = new Panel(building, (action) => request("actions", action).catch(showError));
  section = new Section(building, (car) => panel.chooseCar(car));
}

function showState() {
  const seconds = Math.floor(state.time_s);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  byId("clock").textContent = state.speed === 1 ? time : `${time} at ${state.speed}×`;
  byId("pause").textContent = state.running ? "Pause" : "Play";
  panel.update(state);
  section.update(state, panel.car?.id);
}

async function poll() {
  try {
    if (!document.hidden) {
      state = await request("state");
      if (state.revision !== building?.revision) {
        building = await request("building");
        showBuilding();
      } else {
        showState();
      }
    }
    setTimeout(poll, POLL_MS);
  } catch (error) {
    showError(error);
    // Whatever answers next may be another building.
    building = undefined;
    setTimeout(poll, RETRY_MS);
  }
}

byId("pause").onclick = () => request("clock", { running: !state?.running }).catch(showError);
poll();
