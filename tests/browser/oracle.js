// A second opinion on what the page shows, from the stable API.

export async function query(user, params) {
  const response = await fetch(`${user.api ?? user.url}api/query?${new URLSearchParams(params)}`);
  return response.json();
}

/** The position on the board in blue and white, as a screen reader would hear it. */
export async function positionOn(user) {
  const [white, black] = [await user.points("blue man"), await user.points("white man")];
  const [mover] = await user.texts(".seat[data-turn] strong");
  return `white ${white.join(" ")} black ${black.join(" ")} turn ${mover === "Blue" ? "w" : "b"}`;
}
