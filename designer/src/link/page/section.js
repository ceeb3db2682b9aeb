// The Section: floors to scale, with a column for each car and the calls beside them.
const MARGIN = 8;
const LABEL_WIDTH = 40;
const CALLS_WIDTH = 70;
const LOWEST_ROW = 16;

function add(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

export class Section {
  constructor(building, onChoose) {
    Object.assign(this, { building, onChoose, frame: document.getElementById("section") });
  }

  draw() {
    const { building: { floors, cars }, frame } = this;
    const svg = frame.firstElementChild;
    const bottom = floors[0].elevation_m;
    const top = floors.at(-1).elevation_m + floors.at(-1).height_m;
    const row = clamp((frame.clientHeight - 2 * MARGIN - 1) / floors.length, LOWEST_ROW, 60);
    const scale = (row * floors.length) / (top - bottom);
    const column = clamp((frame.clientWidth - LABEL_WIDTH - CALLS_WIDTH) / cars.length, 26, 56);
    const right = LABEL_WIDTH + column * cars.length;
    const byNumber = new Map(floors.map((floor) => [floor.number, floor]));
    const y = (this.y = (height) => MARGIN + (top - height) * scale);

    svg.replaceChildren();
    svg.setAttribute("width", right + CALLS_WIDTH);
    svg.setAttribute("height", y(bottom) + MARGIN);
    this.calls = new Map();
    for (const floor of floors) {
      const [level, middle] = [y(floor.elevation_m), y(floor.elevation_m + floor.height_m / 2)];
      add(svg, "line", { class: "floor", x1: 0, x2: right + CALLS_WIDTH, y1: level, y2: level });
      add(svg, "text", { x: LABEL_WIDTH / 2, y: middle }, floor.label);
      this.calls.set(floor.number, add(svg, "text", { class: "calls", x: right + 4, y: middle }));
    }
    this.columns = new Map();
    cars.forEach((car, index) => {
      const stops = car.decks.flatMap((deck) => deck.serves).map((number) => byNumber.get(number));
      if (stops.length === 0) return;
      const [x, width, height] = [LABEL_WIDTH + index * column + 2, column - 4, row * 0.8];
      const foot = y(Math.min(...stops.map((stop) => stop.elevation_m)));
      const head = y(Math.max(...stops.map((stop) => stop.elevation_m + stop.height_m)));
      const shaft = add(svg, "rect", { class: "shaft", x, width, y: head, height: foot - head, rx: 2 });
      add(shaft, "title", {}, car.name);
      shaft.onclick = () => this.onChoose(car.id);
      const sills = stops.map((stop) => `M${x} ${y(stop.elevation_m)}h${width / 4}`);
      add(svg, "path", { class: "stop", d: sills.join("") });
      const decks = car.decks.map(() => {
        const deck = add(svg, "g", { class: "deck" });
        add(deck, "rect", { x: x + 2, width: width - 4, y: -height, height, rx: 3 });
        add(deck, "text", { x: x + width / 2, y: -height / 2 });
        return deck;
      });
      this.columns.set(car.id, { shaft, decks, x });
    });
  }

  update(state, chosen) {
    const size = `${this.frame.offsetWidth} ${this.frame.offsetHeight}`;
    if (size !== this.size) this.draw();
    this.size = size;
    for (const car of state.cars) {
      const column = this.columns.get(car.id);
      if (column) this.updateCar(car, column, car.id === chosen);
    }
    for (const [floor, text] of this.calls) {
      const there = state.landings.filter((landing) => landing.floor === floor);
      text.textContent = [["Up", "▲"], ["Down", "▼"]].map(([direction, arrow]) => {
        const queues = there.filter((landing) => landing.direction === direction);
        const waiting = queues.reduce((sum, queue) => sum + queue.waiting, 0);
        return queues.length ? arrow + (waiting || "") : "";
      }).join(" ");
    }
  }

  updateCar(car, { shaft, decks, x }, isChosen) {
    shaft.classList.toggle("chosen", isChosen);
    car.decks.forEach((deck, index) => {
      const [box, load] = decks[index].children;
      const doing = deck.doors.some((opening) => opening > 0) ? "open" : (car.direction ?? "idle");
      box.setAttribute("class", car.mode === "Normal" ? doing : "out-of-service");
      load.textContent = deck.load || "";
      decks[index].style.transform = `translateY(${this.y(deck.elevation_m)}px)`;
    });
    // Follows the chosen car only when it moves, which leaves the user free to scroll.
    const place = `${car.id} ${car.decks[0].elevation_m} ${this.size}`;
    if (isChosen && place !== this.followed) {
      this.followed = place;
      const { clientWidth, clientHeight } = this.frame;
      this.frame.scrollTo(x - clientWidth / 2, this.y(car.decks[0].elevation_m) - clientHeight / 2);
    }
  }
}
