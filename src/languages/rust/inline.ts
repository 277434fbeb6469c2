export const hasInlineTests = (text: string) => /#\[(?:cfg\((?:all\()?test\b|(?:\w+::)*\w*test\b)/.test(text);
