// Times, places and bikes as a rider reads them.

const PAINTS = [
  "#12b5ff",
  "#ffc818",
  "#9b5cff",
  "#24d36b",
  "#ff4fa8",
  "#ff8a1e",
  "#2f5bff",
  "#ff2e2e",
];
const PLACE_RULES = new Intl.PluralRules("en", { type: "ordinal" });
const PLACE_ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd" };

/** Such as 1:05.27. */
export function formatTime(seconds: number): string {
  const hundredths = Math.round(100 * Math.max(seconds, 0));
  const rest = ((hundredths % 6000) / 100).toFixed(2).padStart(5, "0");
  return `${Math.floor(hundredths / 6000)}:${rest}`;
}

export function formatPlace(place: number): string {
  return `${place}${PLACE_ENDINGS[PLACE_RULES.select(place)] ?? "th"}`;
}

/** Bikes are numbered by slot, as the tool numbers them. */
export function bikeName(slot: number): string {
  return `Bike ${slot}`;
}

export function bikePaint(slot: number): string {
  return PAINTS[slot % PAINTS.length] ?? "white";
}
