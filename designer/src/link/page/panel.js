// The controls of one car: its own panel, or the call buttons or keypad at one of its landings.
const ARROWS = { Up: "▲", Down: "▼" };
const byId = (id) => document.getElementById(id);

function setOptions(select, options) {
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
  if (options.some(([value]) => String(value) === chosen)) select.value = chosen;
}

function floorsServedBy(cars) {
  const floors = new Set(cars.flatMap((car) => car.decks).flatMap((deck) => deck.serves));
  return [...floors].sort((one, other) => one - other);
}

export class Panel {
  constructor(building, act) {
    Object.assign(this, { building, act });
    this.labels = new Map(building.floors.map((floor) => [floor.number, floor.label]));
    byId("panel").hidden = building.cars.length === 0;
    setOptions(byId("car"), building.cars.map((car) => [car.id, car.name]));
    setOptions(byId("mode"), building.modes.map(({ mode, label }) => [mode, label]));
    byId("car").onchange = () => this.chooseCar(Number(byId("car").value));
    byId("place").onchange = () => this.choosePlace();
    byId("mode").onchange = () => act({ set_mode: { car: this.car.id, mode: byId("mode").value } });
    byId("open").onclick = () => act({ open_doors: this.car.id });
    byId("close").onclick = () => act({ close_doors: this.car.id });
    for (const direction of Object.keys(ARROWS)) {
      const call = () => act({ call: { car: this.car.id, floor: this.landing, direction } });
      byId(direction.toLowerCase()).onclick = call;
    }
    if (building.cars.length > 0) this.chooseCar(Number(byId("car").value));
  }

  chooseCar(id) {
    const car = (this.car = this.building.cars.find((car) => car.id === id));
    byId("car").value = id;
    const inside = (deck) => (car.decks.length > 1 ? `On deck ${deck + 1}` : "In the car");
    setOptions(byId("place"), [
      ...car.decks.map((_, deck) => [`deck ${deck}`, inside(deck)]),
      ...floorsServedBy([car]).map((floor) => [`floor ${floor}`, `At the landing on ${this.labels.get(floor)}`]),
    ]);
    this.choosePlace();
  }

  choosePlace() {
    const { car } = this;
    const [kind, number] = byId("place").value.split(" ");
    const isInside = kind === "deck";
    const [deck, landing] = isInside ? [Number(number), undefined] : [0, Number(number)];
    Object.assign(this, { deck, landing });

    const group = this.building.cars.filter((it) => it === car || (car.group && it.group === car.group));
    const served = floorsServedBy(group);
    byId("open").hidden = byId("close").hidden = !isInside;
    byId("up").hidden = byId("down").hidden = isInside || car.keypads;
    byId("up").disabled = landing === served.at(-1);
    byId("down").disabled = landing === served[0];

    const keys = car.keypads ? served.filter((floor) => floor !== landing) : [];
    const press = (floor) =>
      isInside ? { floor: { car: car.id, deck, floor } } : { keypad: { car: car.id, floor: landing, to: floor } };
    this.buttons = new Map((isInside ? car.decks[deck].serves : keys).map((floor) => {
      const button = document.createElement("button");
      button.textContent = this.labels.get(floor);
      button.onclick = () => this.act(press(floor));
      return [floor, button];
    }));
    byId("buttons").replaceChildren(...this.buttons.values());
  }

  update(state) {
    const car = state.cars.find((car) => car.id === this.car?.id);
    if (!car) return;
    const deck = car.decks[this.deck];
    byId("indicator").textContent = `${ARROWS[car.direction] ?? ""} ${this.labels.get(deck.floor)}`.trim();
    // Setting it on every update would undo a choice that is on its way.
    if (`${car.id} ${car.mode}` !== this.shownMode) byId("mode").value = car.mode;
    this.shownMode = `${car.id} ${car.mode}`;

    const given = state.assignments.filter((call) => call.floor === this.landing);
    const lit = this.landing === undefined ? deck.lamps : given.map((call) => call.to);
    for (const [floor, button] of this.buttons) button.classList.toggle("lit", lit.includes(floor));
    const calls = state.landings.filter((it) => it.lit && it.floor === this.landing && it.cars.includes(car.id));
    for (const direction of Object.keys(ARROWS)) {
      byId(direction.toLowerCase()).classList.toggle("lit", calls.some((call) => call.direction === direction));
    }

    const nameOf = (id) => this.building.cars.find((car) => car.id === id).name;
    const advice = given.map((call) => `For ${this.labels.get(call.to)}, take ${nameOf(call.car)}`);
    const doors = deck.doors.some((opening) => opening > 0) ? "Doors open" : "Doors shut";
    byId("status").textContent = advice.join(". ") || `${doors}, ${car.load} of ${car.capacity} people`;
  }
}
