// The controls of the report's pages. None is restored by the browser on Back (autocomplete is
// off), so a control and what it shows always agree.

/** Vega lays a chart out once, so each choice of its menu draws it afresh. */
function drawChart(selector, spec) {
  const chart = document.querySelector(selector);
  const exhibit = chart.closest(".exhibit");
  const { label, options = [] } = spec.usermeta;
  const chosen = spec.params?.find((param) => param.name === "chosen");
  let drawn = Promise.resolve();

  async function draw(old) {
    old?.finalize();
    const { view } = await vegaEmbed(chart, structuredClone(spec), { renderer: "svg", actions: false });
    // A finger cannot hover.
    view.addEventListener("click", (event, item) => view.tooltip()(null, event, item, item?.tooltip));
    chart.dataset.drawn = chosen?.value ?? "";
    return view;
  }
  const redraw = () => (drawn = drawn.then(draw));

  if (options.length > 1) {
    const menu = Object.assign(document.createElement("select"), { autocomplete: "off" });
    menu.append(...options.map((option) => new Option(option, option, false, option === chosen.value)));
    menu.onchange = () => {
      chosen.value = options[menu.selectedIndex];
      redraw();
    };
    const labelled = Object.assign(document.createElement("label"), { className: "menu" });
    labelled.append(`${label} `, menu);
    chart.before(labelled);
  }
  addEventListener("load", () => {
    let width = chart.clientWidth;
    redraw();
    addEventListener("resize", () => width !== (width = chart.clientWidth) && redraw());
    exhibit.querySelector(".svg").onclick = async (event) => {
      event.preventDefault();
      const image = new Blob([await (await drawn).toSVG()], { type: "image/svg+xml" });
      const download = `${[chart.id.replace("chart-", ""), chosen?.value].filter(Boolean).join("-")}.svg`;
      Object.assign(document.createElement("a"), { href: URL.createObjectURL(image), download }).click();
    };
  });
}

function stepThrough(game) {
  const slider = game.querySelector("input");
  const [back, next] = game.querySelectorAll("button");
  const show = (place) => {
    slider.value = place;
    game.querySelectorAll(".turn").forEach((turn, index) => {
      turn.classList.toggle("current", index === slider.valueAsNumber);
    });
    // Not `disabled`, which would drop the keyboard's focus.
    back.ariaDisabled = slider.value === slider.min;
    next.ariaDisabled = slider.value === slider.max;
  };
  slider.oninput = () => show(slider.value);
  back.onclick = () => show(slider.valueAsNumber - 1);
  next.onclick = () => show(slider.valueAsNumber + 1);
  show(0);
}

function copyOnClick(button) {
  button.onclick = () => {
    const sql = button.nextElementSibling;
    getSelection().selectAllChildren(sql);
    navigator.clipboard?.writeText(sql.textContent).then(
      () => (button.textContent = "Copied"),
      () => (button.textContent = "Selected"),
    );
  };
}

addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".game").forEach(stepThrough);
  document.querySelectorAll(".sql button").forEach(copyOnClick);
});
