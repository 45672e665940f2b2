// How many pixels of two PNG files differ by more than the threshold, in perceived colour. -1 if their sizes differ.
export default async ([before, after, threshold]) => {
  const pixelsOf = async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (one) => one.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return canvas.getImageData(0, 0, image.width, image.height);
  };
  const [one, other] = [await pixelsOf(before), await pixelsOf(after)];
  if (one.width !== other.width || one.height !== other.height) return -1;
  let count = 0;
  for (let at = 0; at < one.data.length; at += 4) {
    const [r, g, b] = [0, 1, 2].map((channel) => one.data[at + channel] - other.data[at + channel]);
    const [y, i, q] = [
      0.299 * r + 0.587 * g + 0.114 * b,
      0.596 * r - 0.274 * g - 0.322 * b,
      0.211 * r - 0.523 * g + 0.311 * b,
    ];
    if (0.5053 * y * y + 0.299 * i * i + 0.1957 * q * q > 35215 * threshold ** 2) count++;
  }
  return count;
};
