// Times in the reader's own zone: the one in their settings, or else their device's.

const SPANS = [["day", 1440], ["hour", 60], ["minute", 1]];

const clock = new Intl.DateTimeFormat("en-GB", {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
  timeZone: document.body.dataset.zone || undefined,
});

function fromNow(moment) {
  const minutes = (moment - Date.now()) / 60_000;
  const [unit, length] = SPANS.find(([, each]) => Math.abs(minutes) >= 2 * each) ?? SPANS.at(-1);
  return new Intl.RelativeTimeFormat("en-GB").format(Math.trunc(minutes / length), unit);
}

export function showTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const moment = new Date(time.dateTime);
    time.textContent = clock.format(moment) + ("countdown" in time.dataset ? ` (${fromNow(moment)})` : "");
  }
}

setInterval(() => showTimes(document), 60_000);
