// Lets a tap on a card on the felt pick its seat, when I must choose one in a war.

document.addEventListener("click", ({ target }) => {
  const seat = target.closest("#stage .piece")?.dataset.seat;
  if (seat) document.querySelector(`.candidates input[value="${seat}"]`)?.click();
});
