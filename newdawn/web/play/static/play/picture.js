// Most forums take no SVG, so the browser paints the map into a PNG.

const LONGEST_SIDE = 2400;

async function paint(address) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(await (await fetch(address)).text())}`;
  await image.decode();
  const scale = Math.min(2, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}

const button = document.querySelector("[data-png]");
button.addEventListener("click", async () => {
  const href = URL.createObjectURL(await paint(button.dataset.png));
  Object.assign(document.createElement("a"), { href, download: button.dataset.name }).click();
});
