// Saves the chart above as a file: dark on white in either theme, and large enough for a slide.

function forPaper(chart) {
  const layout = structuredClone(chart.layout);
  const grid = { gridcolor: "#e3e3e3", zerolinecolor: "#bbbbbb", automargin: true };
  layout.template = { layout: { xaxis: grid, yaxis: grid } };
  layout.font = { color: "#1d2530", family: "Arial, Helvetica, sans-serif", size: 15 };
  layout.paper_bgcolor = layout.plot_bgcolor = "white";
  layout.margin = { l: 30, r: 30, t: 50, b: 30 };
  return { data: chart.data, layout };
}

export default function ({ data, parentElement }) {
  for (const button of parentElement.querySelectorAll("button")) {
    const format = button.value;
    button.setAttribute("aria-label", `Download as ${format.toUpperCase()}: ${data.description}`);
    button.onclick = () => {
      const frame = (parentElement.host ?? parentElement).closest("[data-testid=stVerticalBlock]");
      const chart = frame.querySelector(".js-plotly-plot");
      if (!chart) return;
      const size = { width: 1000, height: data.height + 120, scale: format === "png" ? 2 : 1 };
      window.Plotly.downloadImage(forPaper(chart), { format, filename: data.name, ...size });
    };
  }
}
