// Pan and zoom for the public map.

import { Camera } from "../ui/js/panning.js";

const root = document.querySelector("#map");
const camera = new Camera(root);
root.addEventListener("keydown", (event) => camera.panBy(event));
root.querySelector(".zoom").hidden = false;
