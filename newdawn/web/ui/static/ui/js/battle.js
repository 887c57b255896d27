// Shows a battle one round at a time. Without this script, the rounds are listed one below another.

for (const battle of document.querySelectorAll("[data-rounds]:has([data-steps])")) {
  const rounds = battle.querySelectorAll(".battle-round");
  const steps = battle.querySelector("[data-steps]");
  const slider = steps.querySelector("input");
  const buttons = steps.querySelectorAll("button");

  const show = () => {
    rounds.forEach((round, index) => (round.hidden = index + 1 !== slider.valueAsNumber));
    for (const button of buttons) {
      // A button that was truly disabled would lose the keyboard's focus.
      button.ariaDisabled = !rounds[slider.valueAsNumber - 1 + Number(button.dataset.by)];
    }
  };

  slider.addEventListener("input", show);
  for (const button of buttons) {
    button.addEventListener("click", () => {
      slider.stepUp(Number(button.dataset.by));
      show();
    });
  }
  steps.hidden = false;
  show();
}
