() => {
  // The worst case, whatever was dealt and whichever fonts this machine has.
  document.documentElement.style.setProperty("--sans", "'DejaVu Sans', Verdana, sans-serif");
  if (document.querySelector(".lifted")) {
    for (const card of document.querySelectorAll("#felt .card")) card.classList.add("lifted");
    for (const spot of document.querySelectorAll(".spot")) {
      spot.dataset.kind = "word";
      spot.textContent = "Pair of queens";
    }
  }
  const parts = "#felt :is(.card > svg, .plate, .spot, #pot .total, #about), #dock :is(button, input)";
  const drawn = [...document.querySelectorAll(`${parts}, #bar > .plain`)]
    .map((element) => ({
      box: element.getBoundingClientRect(),
      group: element.closest(".seat, #board") ?? element,
      name: `${element.closest("[class], [id]").className} ${element.textContent}`,
    }))
    .filter(({ box }) => box.width && box.height);
  const faults = [];
  drawn.forEach(({ box, group, name }, at) => {
    const inside = box.left > -1 && box.top > -1 && box.right < innerWidth + 1 && box.bottom < innerHeight + 1;
    if (!inside) faults.push(`${name} is off the screen`);
    for (const other of drawn.slice(0, at)) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      if (other.group !== group && Math.min(across, down) > 3) faults.push(`${name} is on ${other.name}`);
    }
  });
  return faults;
}
