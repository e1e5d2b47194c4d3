tables:
  CAD_CLI:
    synonyms: [cliente]
    columns:
      TP_PESSOA: {synonyms: [tipo de pessoa], values: {F: pessoa física, J: pessoa jurídica}}
  CAD_FIL:
    synonyms: [filial, loja]
  NF_CAB:
    synonyms: [nota fiscal, nota]
    date: dt_emissao
    columns:
      SIT_NF: {synonyms: [situação], values: {A: autorizada, C: cancelada, D: denegada}}
      VLR_CUSTO: {hidden: true}
  TIT_REC:
    synonyms: [título, duplicata]
    date: DT_VENC
    columns:
      SIT_TIT: {synonyms: [situação], values: {AB: aberto, PG: pago, PR: protestado}}
metrics:
  faturamento: {sql: "SUM(NF_CAB.VLR_TOT)", where: "NF_CAB.SIT_NF = 'A'"}
