// A virtual list: only the rows near the scroll position are in the page.

customElements.define(
  "trip-list",
  class extends HTMLElement {
    connectedCallback() {
      const [rowHeight, rendered] = [40, 16];
      const trips = JSON.parse(this.dataset.trips);
      const list = this.appendChild(document.createElement("ul"));
      list.style.height = `${trips.length * rowHeight}px`;

      const row = (trip) => {
        const item = document.createElement("li");
        const button = item.appendChild(document.createElement("button"));
        button.className = "quiet";
        button.textContent = `Trip ${trip.number}`;
        button.onclick = () => {
          document.getElementById("trip").textContent = `${trip.boat} left from ${trip.launch}`;
        };
        item.style.top = `${(trip.number - 1) * rowHeight}px`;
        return item;
      };

      const rows = trips.map(row);
      const draw = () => {
        const first = Math.max(0, Math.floor(this.scrollTop / rowHeight) - 3);
        const wanted = rows.slice(first, first + rendered);
        // Rows that stay are not touched, so that they keep the focus.
        for (const item of [...list.children]) if (!wanted.includes(item)) item.remove();
        for (const [index, item] of wanted.entries()) {
          if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
        }
      };
      this.addEventListener("scroll", draw);
      draw();
    }
  },
);
