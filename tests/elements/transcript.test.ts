import { describe, expect, test } from "vitest";
import { eventually, said, useBrowser } from "./stage.js";

const stage = useBrowser();

const fill = (page, count) =>
  page.evaluate((count) => {
    room.say(...Array.from({ length: count }, (_, n) => `Message ${n}${"\nand more".repeat(n % 4)}`));
    window.scroller = element.shadowRoot.querySelector("[part=transcript]");
    return painted();
  }, count);

const scrollTo = (page, top) =>
  page.evaluate((top) => {
    scroller.scrollTop = top;
    return painted();
  }, top);

const fromBottom = (page) =>
  page.evaluate(() => painted().then(() => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight));

async function bubbleOf(text, attributes?) {
  const page = await stage.staged(attributes);
  // The first message with Markdown in it fetches the parser.
  await page.evaluate(() => room.say("*Hello*"));
  await page.locator("[part~=bubble] em").waitFor();
  await page.evaluate((text) => room.say(text), text);
  const bubble = page.locator("[part~=bubble]").nth(1);
  await bubble.waitFor();
  return { page, bubble };
}

describe("Markdown", () => {
  test("the transcript renders emphasis, lists, tables, code, addresses and mentions", async () => {
    const { page, bubble } = await bubbleOf(
      "**Bold** ~~old~~ @HeadChef @nobody https://example.com/a.\n\n3. x\n\n| A | B |\n|-|-:|\n| 1 | 2 |\n\n```js\na < b\n```",
    );
    await bubble.locator("table").waitFor();
    expect(await bubble.locator("strong, del, .mention, a, ol[start='3'], th, td, pre").allInnerTexts()).toEqual([
      "Bold",
      "old",
      "@HeadChef",
      "https://example.com/a",
      "x",
      "A",
      "B",
      "1",
      "2",
      "a < b",
    ]);
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await bubble.getByRole("button", { name: "Copy" }).click();
    await eventually(() => page.evaluate(() => navigator.clipboard.readText())).toBe("a < b");
  });

  test("the transcript shows HTML as text, and makes links of safe addresses only", async () => {
    const tag = '<img src="/x" onerror="alert(1)">';
    const { bubble } = await bubbleOf(
      `${tag}\n\n[a](javascript:alert(1)) [b](JaVa&#x09;Script:x) [c](data:text/html,x) <vbscript:x> [d][e] [f](mailto:a@b.c)\n\n[e]: javascript:x`,
    );
    expect(await bubble.innerText()).toContain(tag);
    expect(await bubble.locator("a, img").evaluateAll((all) => all.map((one) => one.href))).toEqual(["mailto:a@b.c"]);
  });

  test("a Markdown reference finds the first definition of its label, wherever that stands", async () => {
    const { bubble } = await bubbleOf("[a] [b]\n\n[a]: /first\n[a]: /second\n\n> [b]: /quoted");
    expect(await bubble.locator("a").evaluateAll((all) => all.map((one) => one.pathname))).toEqual([
      "/first",
      "/quoted",
    ]);
  });

  test("the transcript loads an image only when images are allowed", async () => {
    const { page, bubble } = await bubbleOf("![chart](/chart.png)");
    expect(await bubble.getByRole("link").innerText()).toBe("chart");
    expect(stage.site.requests).not.toContain("/chart.png");
    await page.evaluate(() => element.toggleAttribute("images"));
    await eventually(() => stage.site.requests).toContain("/chart.png");
  });

  test.each([
    ["deep quotes", `${">".repeat(1900)} x`],
    ["deep lists", `${"-\t1. ".repeat(9000)}x`],
    ["deep emphasis", `${"*a ".repeat(100)}b${" a*".repeat(100)}`],
    ["many marks", "*a [".repeat(10_000)],
    ["a long text", "*a* ".repeat(50_000).trim()],
  ])("the transcript shows %s as written", async (_, text) => {
    const { bubble } = await bubbleOf(text);
    expect(await bubble.textContent()).toBe(text);
  });
});

test("the transcript marks roles, private messages, addressees, meetings and who is typing", async () => {
  const page = await stage.staged();
  await page.evaluate(() => {
    room.say({ text: "a", to: ["Ana"] }, { text: "b", from: "Ana", to: ["Head Chef"] });
    room.say({ text: "c", from: "Head Chef", meeting: "m", addressees: ["Ana"] }, "d");
    room.set({ status: "running", working: ["Host"] });
  });
  const texts = (part) => page.locator(`[part=${part}]`).allInnerTexts();
  expect(await texts("author")).toEqual(["Host", "You", "Bo Lind", "Host"]);
  expect(await texts("badge")).toEqual(["AI", "Head Chef", "AI"]);
  expect(await texts("mark")).toEqual(["Private", "Private to Bo Lind", "to you"]);
  expect(await texts("divider")).toEqual(["Meeting", "Outside the meeting"]);
  expect(await texts("activity")).toEqual(["Host is typing"]);
});

test("moving the element and setting the same values in mid-stream keeps the transcript, and subscribes once", async () => {
  const page = await stage.staged();
  await fill(page, 40);
  await page.locator("textarea").fill("half a thought");
  await scrollTo(page, 300);
  const result = await page.evaluate(async () => {
    room.type("Still ");
    const before = room.listeners.size;
    element.remove();
    await painted();
    const whileOut = room.listeners.size;
    document.body.append(element);
    Object.assign(element, { room, as: "Ana" });
    room.type("writing");
    await painted();
    return { whileOut, added: room.listeners.size - before, top: scroller.scrollTop };
  });
  expect(result).toEqual({ whileOut: 0, added: 0, top: 300 });
  expect(await said(page)).toHaveLength(40);
  expect(await page.locator("[part~=draft] [part=bubble]").innerText()).toBe("Still writing");
  expect(await page.locator("textarea").inputValue()).toBe("half a thought");
});

test("5,000 tokens repaint one message, once a frame, and leave a reader where they are", async () => {
  const page = await stage.staged();
  await fill(page, 500);
  await scrollTo(page, 700);
  const result = await page.evaluate(async () => {
    room.type("a");
    await painted();
    const touched = new Set();
    let repaints = 0;
    new MutationObserver((records) => {
      repaints++;
      for (const { target } of records) touched.add(target.parentElement?.closest("[data-id]")?.dataset.id);
    }).observe(element.shadowRoot, { subtree: true, childList: true, characterData: true, attributes: true });
    for (let n = 1; n <= 5000; n++) {
      room.type(n % 7 ? "a" : " ");
      await (n % 500 ? undefined : painted());
    }
    return { touched: [...touched], repaints, top: scroller.scrollTop };
  });
  expect(result).toEqual({ touched: ["m500"], repaints: 10, top: 700 });
});

test("the transcript sticks to the bottom only while the reader is there", async () => {
  const page = await stage.staged();
  await fill(page, 200);
  await page.evaluate(() => room.type("line\n".repeat(30)));
  expect(await fromBottom(page)).toBeLessThan(2);
  await page.evaluate(() => room.finish());
  expect(await fromBottom(page)).toBeLessThan(2);
  // The message comes in the same frame as the scroll, before its event.
  await page.evaluate(() => {
    scroller.scrollTop -= 200;
    room.say("New");
  });
  expect(await fromBottom(page)).toBeGreaterThanOrEqual(200);
  await page.getByRole("button", { name: "Jump to latest" }).click();
  await page.evaluate(() => room.say("Newer"));
  expect(await fromBottom(page)).toBeLessThan(2);
  expect((await said(page)).at(-1)).toBe("Newer");
});

test("scrolling to the top shows earlier messages, even if a render comes before the scroll event", async () => {
  const page = await stage.staged();
  await fill(page, 500);
  const [first] = await said(page);
  await page.evaluate(async () => {
    scroller.scrollTop = 100;
    element.requestUpdate();
    await painted();
  });
  expect((await said(page)).indexOf(first)).toBeGreaterThan(0);
});

test("the transcript renders a window of 10,000 messages, which slides without a jump and reaches both ends", async () => {
  const page = await stage.staged();
  await fill(page, 10_000);
  const atFirst = await said(page);
  expect(atFirst.length).toBeLessThan(100);
  expect(atFirst.at(-1)).toMatch(/^Message 9999/);

  for (const edge of ["top", "top", "top", "top", "bottom"]) {
    const { shift, slid } = await page.evaluate(async (edge) => {
      const shown = () => [...scroller.querySelectorAll("[data-id]")];
      scroller.scrollTop = edge === "top" ? 100 : scroller.scrollHeight;
      const [first] = shown();
      const watched = shown().at(edge === "top" ? 3 : -3);
      const before = watched.getBoundingClientRect().top;
      await painted();
      return { shift: Math.abs(watched.getBoundingClientRect().top - before), slid: shown()[0] !== first };
    }, edge);
    expect(slid).toBe(true);
    expect(shift).toBeLessThan(1.5);
  }
  await page.locator("[part=transcript]").press("Home");
  await eventually(async () => (await said(page))[0]).toBe("Message 0");
  await page.locator("[part=transcript]").press("End");
  await eventually(async () => (await said(page)).at(-1)).toBe(atFirst.at(-1));
  expect((await said(page)).length).toBeLessThan(100);
});

test("a screen reader's log gets a message once, when it is finished", async () => {
  const page = await stage.staged();
  const heard = await page.evaluate(async () => {
    const log = element.shadowRoot.querySelector("[role=log]");
    const changes = [];
    new MutationObserver(() => changes.push([log.ariaLive, log.querySelector("[part=bubble]")?.textContent])).observe(
      log,
      {
        subtree: true,
        childList: true,
        characterData: true,
      },
    );
    for (const word of ["One ", "two"]) await painted(room.type(word));
    await painted(room.finish());
    await painted(room.set({ status: "waiting" }));
    return changes;
  });
  expect(heard).toEqual([["polite", "One two"]]);
});
