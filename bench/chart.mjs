// A bar chart as SVG.

const [WIDTH, LABELS, ROW, TOP] = [720, 220, 32, 52];

export function chart(title, bars, format) {
  const scale = (WIDTH - LABELS - 80) / Math.max(...bars.map((bar) => bar.value));
  const height = TOP + bars.length * ROW + 12;
  const rows = bars.map(({ label, value, isOurs }, index) => {
    const [y, length] = [TOP + index * ROW, Math.round(value * scale)];
    return `<text x="${LABELS - 12}" y="${y + 16}" text-anchor="end">${label}</text>
<rect x="${LABELS}" y="${y}" width="${length}" height="22" rx="3" fill="${isOurs ? "#2563eb" : "#94a3b8"}"/>
<text x="${LABELS + length + 8}" y="${y + 16}">${format(value)}</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" font-family="sans-serif" font-size="14" fill="#0f172a">
<title>${title}</title>
<rect width="${WIDTH}" height="${height}" rx="8" fill="#fff"/>
<text x="20" y="30" font-size="16" font-weight="600">${title}</text>
${rows.join("\n")}
</svg>
`;
}
