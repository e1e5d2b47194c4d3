# TOTVS Protheus: sales and receivables. Written from public copies of its data dictionary and from
# published queries, and not run on a live installation. Prosa finds D_E_L_E_T_ and YYYYMMDD dates itself.
name: Protheus
suffix: (?:([0-9A-Z]{2})[0-9])?

tables:
  SA1:
    synonyms: [cliente]
    columns:
      A1_COD: [código do cliente]
      A1_LOJA: [loja do cliente]
      A1_NOME: [nome, razão social]
      A1_NREDUZ: [nome fantasia]
      A1_PESSOA: {synonyms: [tipo de pessoa], values: {F: [pessoa física], J: [pessoa jurídica]}}
      A1_TIPO:
        synonyms: [tipo de cliente]
        values: {F: [consumidor final], L: [produtor rural], R: [revendedor], S: [solidário], X: [exportação]}
      A1_END: [endereço]
      A1_BAIRRO: [bairro]
      A1_MUN: [cidade, município]
      A1_EST: [estado, UF]
      A1_CEP: [CEP]
      A1_CGC: [CNPJ, CPF]
      A1_VEND: [vendedor do cliente]
      A1_LC: [limite de crédito]
  SA3:
    synonyms: [vendedor, representante]
    columns:
      A3_COD: [código do vendedor]
      A3_NOME: [nome]
  SB1:
    synonyms: [produto]
    columns:
      B1_COD: [código do produto]
      B1_DESC: [nome, descrição]
      B1_GRUPO: [grupo de produto]
      B1_UM: [unidade de medida]
  SC5:
    synonyms: [pedido, pedido de venda]
    date: C5_EMISSAO
    columns:
      C5_FILIAL: [filial]
      C5_NUM: [número do pedido]
      C5_TIPO:
        synonyms: [tipo de pedido]
        values: &kinds
          N: [normal]
          C: [complemento de preço]
          I: [complemento de ICMS]
          P: [complemento de IPI]
          D: [devolução de compra]
          B: [remessa a fornecedor]
      C5_CLIENTE: [código do cliente]
      C5_VEND1: [código do vendedor]
      C5_EMISSAO: [data de emissão]
      C5_FRETE: [valor do frete]
      C5_TPFRETE: {synonyms: [tipo de frete], values: {C: [CIF], F: [FOB], S: [sem frete]}}
  SC6:
    synonyms: [item do pedido]
    columns:
      C6_NUM: [número do pedido]
      C6_PRODUTO: [código do produto]
      C6_QTDVEN: [quantidade pedida]
      C6_QTDENT: [quantidade entregue]
      C6_PRCVEN: [preço unitário]
      C6_VALOR: [valor do item]
      C6_VALDESC: [valor do desconto]
      C6_ENTREG: [data de entrega]
  SF2:
    synonyms: [nota, nota fiscal, nota de saída]
    date: F2_EMISSAO
    columns:
      F2_FILIAL: [filial]
      F2_DOC: [número da nota]
      F2_SERIE: [série]
      F2_TIPO: {synonyms: [tipo de nota], values: *kinds}
      F2_CLIENTE: [código do cliente]
      F2_VEND1: [código do vendedor]
      F2_EMISSAO: [data de emissão]
      F2_EST: [estado de destino]
      F2_VALBRUT: [valor bruto, valor da nota]
      F2_VALMERC: [valor da mercadoria]
      F2_DESCONT: [valor do desconto]
      F2_FRETE: [valor do frete]
      F2_VALICM: [valor do ICMS]
      F2_VALIPI: [valor do IPI]
  SD2:
    synonyms: [item da nota]
    date: D2_EMISSAO
    columns:
      D2_DOC: [número da nota]
      D2_COD: [código do produto]
      D2_QUANT: [quantidade]
      D2_PRCVEN: [preço unitário]
      D2_TOTAL: [valor do item]
      D2_CF: [CFOP]
      D2_PEDIDO: [número do pedido]
      D2_EMISSAO: [data de emissão]
  SE1:
    synonyms: [título, conta a receber, duplicata]
    date: E1_EMISSAO
    columns:
      E1_FILIAL: [filial]
      E1_NUM: [número do título]
      E1_PARCELA: [parcela]
      E1_TIPO:
        synonyms: [tipo de título]
        values: {RA: [recebimento antecipado], NCC: [nota de crédito], PR: [provisório]}
      E1_CLIENTE: [código do cliente]
      E1_VEND1: [código do vendedor]
      E1_EMISSAO: [data de emissão]
      E1_VENCTO: [vencimento nominal]
      E1_VENCREA: [data de vencimento]
      E1_BAIXA: [data de baixa, data de pagamento]
      E1_VALOR: [valor do título]
      E1_SALDO: [saldo]

# A register may be one for all branches, with a blank FILIAL, or one for each.
joins:
  - SF2.F2_CLIENTE = SA1.A1_COD AND SF2.F2_LOJA = SA1.A1_LOJA AND SF2.F2_FILIAL = SA1.A1_FILIAL
  - SF2.F2_CLIENTE = SA1.A1_COD AND SF2.F2_LOJA = SA1.A1_LOJA
  - SF2.F2_VEND1 = SA3.A3_COD AND SF2.F2_FILIAL = SA3.A3_FILIAL
  - SF2.F2_VEND1 = SA3.A3_COD
  - >-
    SD2.D2_DOC = SF2.F2_DOC AND SD2.D2_SERIE = SF2.F2_SERIE AND SD2.D2_CLIENTE = SF2.F2_CLIENTE
    AND SD2.D2_LOJA = SF2.F2_LOJA AND SD2.D2_FILIAL = SF2.F2_FILIAL
  - SD2.D2_DOC = SF2.F2_DOC AND SD2.D2_SERIE = SF2.F2_SERIE AND SD2.D2_FILIAL = SF2.F2_FILIAL
  - SD2.D2_COD = SB1.B1_COD AND SD2.D2_FILIAL = SB1.B1_FILIAL
  - SD2.D2_COD = SB1.B1_COD
  - SC5.C5_CLIENTE = SA1.A1_COD AND SC5.C5_LOJACLI = SA1.A1_LOJA AND SC5.C5_FILIAL = SA1.A1_FILIAL
  - SC5.C5_CLIENTE = SA1.A1_COD AND SC5.C5_LOJACLI = SA1.A1_LOJA
  - SC5.C5_VEND1 = SA3.A3_COD AND SC5.C5_FILIAL = SA3.A3_FILIAL
  - SC5.C5_VEND1 = SA3.A3_COD
  - SC6.C6_NUM = SC5.C5_NUM AND SC6.C6_FILIAL = SC5.C5_FILIAL
  - SC6.C6_PRODUTO = SB1.B1_COD AND SC6.C6_FILIAL = SB1.B1_FILIAL
  - SC6.C6_PRODUTO = SB1.B1_COD
  - SE1.E1_CLIENTE = SA1.A1_COD AND SE1.E1_LOJA = SA1.A1_LOJA AND SE1.E1_FILIAL = SA1.A1_FILIAL
  - SE1.E1_CLIENTE = SA1.A1_COD AND SE1.E1_LOJA = SA1.A1_LOJA
  - SE1.E1_VEND1 = SA3.A3_COD AND SE1.E1_FILIAL = SA3.A3_FILIAL
  - SE1.E1_VEND1 = SA3.A3_COD
  - SA1.A1_VEND = SA3.A3_COD AND SA1.A1_FILIAL = SA3.A3_FILIAL
  - SA1.A1_VEND = SA3.A3_COD

metrics:
  - name: faturamento
    sql: SUM(SF2.F2_VALBRUT)
    where: &sale SF2.F2_TIPO = 'N'
    also: &billed ["TRIM(SF2.F2_DUPL) <> ''"]  # a gift or a transfer raises no receivable
    date: SF2.F2_EMISSAO
    format: money
    synonyms: [receita, vendas]
    description: Valor bruto das notas de venda, com impostos e frete, sem abater devoluções.
  - name: ticket médio
    sql: AVG(SF2.F2_VALBRUT)
    where: *sale
    also: *billed
    date: SF2.F2_EMISSAO
    format: money
    description: Valor bruto médio de uma nota de venda.
  - name: venda de mercadorias
    sql: SUM(SD2.D2_TOTAL)
    where: *sale
    also: *billed
    date: SF2.F2_EMISSAO
    format: money
    description: Valor dos itens das notas de venda, que se pode abrir por produto.
  - name: quantidade vendida
    sql: SUM(SD2.D2_QUANT)
    where: *sale
    also: *billed
    date: SF2.F2_EMISSAO
    format: number
  - name: saldo a receber
    sql: SUM(SE1.E1_SALDO)
    where: &open SE1.E1_SALDO > 0
    # Advances, credit notes and forecasts are not owed, and a type that ends in a dash is a deduction.
    also: &owed ["TRIM(SE1.E1_TIPO) NOT IN ('RA', 'NCC', 'PR')", "SE1.E1_TIPO NOT LIKE '%-'"]
    date: SE1.E1_VENCREA
    format: money
    synonyms: [valor a receber, valor em aberto]
    description: O que falta receber dos títulos, vencidos ou não.
  - name: inadimplência
    sql: SUM(SE1.E1_SALDO)
    where: &overdue SE1.E1_SALDO > 0 AND SE1.E1_VENCREA < REPLACE(CAST(CURRENT_DATE AS TEXT), '-', '')
    also: *owed
    date: SE1.E1_VENCREA
    format: money
    synonyms: [valor vencido, valor em atraso]
    description: O que falta receber dos títulos que venceram até ontem.

filters:
  - {name: título em aberto, sql: *open, also: *owed}
  - {name: título vencido, sql: *overdue, also: *owed, synonyms: [título em atraso]}
