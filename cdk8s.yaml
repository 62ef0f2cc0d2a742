language: typescript
app: node --require tsx/cjs apps/main.ts
