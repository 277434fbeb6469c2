import { createHash } from 'node:crypto';

/** Letters and digits that look random and are the same in every run. */
export function noise(length: number, seed = 'a'): string {
  const bytes = createHash('shake256', { outputLength: length * 2 }).update(seed);
  return bytes.digest('base64').replace(/\W/g, '').slice(0, length);
}

const PEM = 'PRIVATE KEY-----';

/** Made at run time, so that no scanner takes this repository for a leak. */
export const CREDENTIALS = {
  'an AWS key': `AKIA${noise(16).toUpperCase()}`,
  'a private key': `-----BEGIN ${PEM}\nMI${noise(62)}\n${noise(64, 'b')}\n-----END ${PEM}`,
  'a GitHub token': `ghp_${noise(36)}`,
  'a GitLab token': `glpat-${noise(20)}`,
  'an npm token': `npm_${noise(36)}`,
  'a Slack token': `xoxb-4827105936-7391046285-${noise(24)}`,
  'an OpenAI key': `sk-proj-${noise(74)}T3BlbkFJ${noise(74, 'b')}`,
  'an Anthropic key': `sk-ant-api03-${noise(93)}AA`,
  'a Groq key': `gsk_${noise(52)}`,
  'a Hugging Face token': `hf_${noise(34).replace(/\d/g, 'q')}`,
  'a Stripe key': `sk_live_${noise(32)}`,
  'a SendGrid key': `SG.${noise(22)}.${noise(43, 'b')}`,
  'a Shopify token': `shpat_${noise(32)}`,
  'a Linear key': `lin_api_${noise(40)}`,
  'a Notion token': `ntn_48271059367${noise(35)}`,
  'a Grafana token': `glsa_${noise(32)}_5b582697`,
  'a 1Password token': `ops_${btoa(JSON.stringify({ key: noise(90) }))}`,
  'a Vault token': `hvs.${noise(95)}`,
  'a Vercel token': `vcp_${noise(40)}`,
  'a Databricks token': `dapi${createHash('md5').update('a').digest('hex')}`,
  'a Docker token': `dckr_pat_${noise(27)}`,
  'a Figma token': `figd_${noise(40)}`,
  'a Cloudflare token': `cfut_${noise(40)}5b582697`,
  'a Tailscale key': `tskey-auth-${noise(12)}-${noise(30, 'b')}`,
  'a password in a URL': `https://deploy:${noise(16)}@git.acme.io`,
  'a database password': `postgres://shop:${noise(16)}@db.acme.io/shop`,
};
