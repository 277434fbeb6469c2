import { present } from '../present.ts';

export interface Language {
  path: string;
  /** How to know a real test file. */
  isTest: RegExp;
  testStart: RegExp;
  /** What the start of a test becomes when the test is switched off. */
  skipped: string;
  /** A test file of about so many lines. */
  generate(lines: number): string;
}

const times = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index));

export const LANGUAGES = {
  TypeScript: {
    path: 'test/orders.test.ts',
    isTest: /\.(test|spec)\.tsx?$|^test\/[^/]*\.js$/,
    testStart: /^( *)(it|test)\(/gm,
    skipped: '$1$2.skip(',
    generate: (lines) =>
      [
        "import { describe, expect, it } from 'vitest';\nimport { order, price } from '../src/orders';\n",
        ...times(Math.round(lines / 83), (group) => {
          const tests = times(10, (n) =>
            [
              `  it('prices order ${group}.${n}', async () => {`,
              `    const placed = await order({ id: ${n}, items: [{ sku: 'a-${group}', count: 2 }], coupon: null });`,
              `    expect(price(placed, { currency: 'EUR' })).toBe(${group * 100 + n});`,
              `    expect(placed.items.map((item) => item.sku)).toEqual(['a-${group}']);`,
              `    expect(placed.status).not.toBe('failed');`,
              `    expect(() => price({ ...placed, id: -1 })).toThrow(RangeError);`,
              '  });\n',
            ].join('\n'),
          );
          return `describe('group ${group}', () => {\n${tests.join('\n')}});\n`;
        }),
      ].join('\n'),
  },

  Java: {
    path: 'src/test/java/shop/OrdersTest.java',
    isTest: /Tests?\.java$/,
    testStart: /^( *)@Test$/gm,
    skipped: '$1@Disabled\n$1@Test',
    generate: (lines) => {
      const tests = times(Math.round(lines / 8), (n) =>
        [
          '  @Test',
          `  void pricesOrder${n}() {`,
          `    Order placed = Orders.place(${n}, List.of(new Item("a-${n}", 2)));`,
          `    assertEquals(${n * 100}, placed.price(Currency.EUR));`,
          '    assertTrue(placed.items().stream().allMatch(item -> item.count() > 0));',
          '    assertThrows(IllegalStateException.class, () -> placed.withId(-1));',
          '  }\n',
        ].join('\n'),
      );
      const imports = 'import static org.junit.jupiter.api.Assertions.*;\nimport org.junit.jupiter.api.*;';
      return `package shop;\n\n${imports}\n\nclass OrdersTest {\n${tests.join('\n')}}\n`;
    },
  },

  Python: {
    path: 'tests/test_orders.py',
    isTest: /(^|\/)test_\w+\.py$/,
    testStart: /^( *)def test_/gm,
    skipped: '$1@pytest.mark.skip\n$1def test_',
    generate: (lines) => {
      const tests = times(Math.round(lines / 8), (n) =>
        [
          `def test_prices_order_${n}():`,
          `    placed = order(id=${n}, items=[{"sku": "a-${n}", "count": 2}])`,
          `    assert price(placed, currency="EUR") == ${n * 100}`,
          `    assert [item.sku for item in placed.items] == ["a-${n}"]`,
          '    with pytest.raises(ValueError):',
          '        price(placed.with_id(-1))\n\n',
        ].join('\n'),
      );
      return `import pytest\nfrom orders import order, price\n\n\n${tests.join('\n')}`;
    },
  },

  Go: {
    path: 'orders_test.go',
    isTest: /_test\.go$/,
    testStart: /^func Test\w+\(t \*testing\.T\) \{$/gm,
    skipped: '$&\n\tt.Skip("later")',
    generate: (lines) => {
      const tests = times(Math.round(lines / 10), (n) =>
        [
          `func TestPricesOrder${n}(t *testing.T) {`,
          `\tplaced, err := Place(${n}, []Item{{Sku: "a-${n}", Count: 2}})`,
          '\tif err != nil {\n\t\tt.Fatal(err)\n\t}',
          `\tif got := placed.Price("EUR"); got != ${n * 100} {\n\t\tt.Errorf("price = %d", got)\n\t}`,
          '}\n',
        ].join('\n'),
      );
      return `package shop\n\nimport "testing"\n\n${tests.join('\n')}`;
    },
  },

  Rust: {
    path: 'src/orders.rs',
    isTest: /(^|\/)tests\/\w+\.rs$/,
    testStart: /^( *)#\[test\]$/gm,
    skipped: '$1#[test]\n$1#[ignore]',
    generate: (lines) => {
      const tests = times(Math.round(lines / 8), (n) =>
        [
          '    #[test]',
          `    fn prices_order_${n}() {`,
          `        let placed = place(${n}, vec![Item::new("a-${n}", 2)]);`,
          `        assert_eq!(placed.price(Currency::Eur), ${n * 100});`,
          '        assert!(placed.items().iter().all(|item| item.count > 0));',
          '        assert!(placed.with_id(-1).is_err());',
          '    }\n',
        ].join('\n'),
      );
      const code = 'pub fn place(id: i32, items: Vec<Item>) -> Order {\n    Order::new(id, items)\n}';
      return `${code}\n\n#[cfg(test)]\nmod tests {\n    use super::*;\n\n${tests.join('\n')}}\n`;
    },
  },

  'C#': {
    path: 'test/Shop.Tests/OrdersTests.cs',
    isTest: /Tests\.cs$/,
    testStart: /^( *)\[Fact\]$/gm,
    skipped: '$1[Fact(Skip = "later")]',
    generate: (lines) => {
      const tests = times(Math.round(lines / 9), (n) =>
        [
          '    [Fact]',
          `    public void PricesOrder${n}()`,
          '    {',
          `        var placed = Orders.Place(${n}, new Item("a-${n}", 2));`,
          `        Assert.Equal(${n * 100}, placed.Price(Currency.Eur));`,
          '        Assert.True(placed.Items.All(item => item.Count > 0));',
          '        Assert.Throws<InvalidOperationException>(() => placed.WithId(-1));',
          '    }\n',
        ].join('\n'),
      );
      return `using Xunit;\n\nnamespace Shop.Tests;\n\npublic class OrdersTests\n{\n${tests.join('\n')}}\n`;
    },
  },

  Kotlin: {
    path: 'src/test/kotlin/shop/OrdersTest.kt',
    isTest: /Test\.kt$/,
    testStart: /^( *)@Test$/gm,
    skipped: '$1@Ignore\n$1@Test',
    generate: (lines) => {
      const tests = times(Math.round(lines / 8), (n) =>
        [
          '  @Test',
          `  fun pricesOrder${n}() {`,
          `    val placed = place(${n}, listOf(Item("a-${n}", 2)))`,
          `    assertEquals(${n * 100}, placed.price(Currency.EUR))`,
          '    assertTrue(placed.items.all { it.count > 0 })',
          '    assertFailsWith<IllegalStateException> { placed.withId(-1) }',
          '  }\n',
        ].join('\n'),
      );
      return `package shop\n\nimport kotlin.test.*\n\nclass OrdersTest {\n${tests.join('\n')}}\n`;
    },
  },
} satisfies Record<string, Language>;

/** The file with its `turn`th test switched off, in steps that soon visit every part of it. */
export function withSkip({ testStart, skipped }: Language, text: string, turn: number): string {
  const all = [...text.matchAll(testStart)];
  // A skip that moves between tests of the same title is one finding, and would be told once.
  const titleAt = ({ index }: RegExpExecArray) =>
    /(['"`]).*?\1|\w+\(/g.exec(text.slice(index, index + 200).replace(/^ *(it|test)\(/, ''))?.[0];
  const starts = [...new Map(all.map((match) => [titleAt(match), match])).values()];
  const { index, 0: start } = present(
    starts[(turn * (starts.length % 7 ? 7 : 1) + (starts.length >> 1)) % starts.length],
  );
  return text.slice(0, index) + start.replace(testStart, skipped) + text.slice(index + start.length);
}
