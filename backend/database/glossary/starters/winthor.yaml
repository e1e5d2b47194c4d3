# TOTVS WinThor: sales and receivables. Written from published queries and notes on its tables, and not run
# on a live installation.
name: WinThor

tables:
  PCCLIENT:
    synonyms: [cliente]
    date: DTCADASTRO
    columns:
      CODCLI: [código do cliente]
      CLIENTE: [nome, razão social]
      FANTASIA: [nome fantasia]
      CGCENT: [CNPJ, CPF]
      ENDERENT: [endereço]
      BAIRROENT: [bairro]
      MUNICENT: [cidade, município]
      ESTENT: [estado, UF]
      CEPENT: [CEP]
      CODUSUR1: [vendedor do cliente]
      LIMCRED: [limite de crédito]
      DTCADASTRO: [data de cadastro]
      DTULTCOMP: [data da última compra]
  PCUSUARI:
    synonyms: [vendedor, RCA, representante]
    columns:
      CODUSUR: [código do vendedor]
      NOME: [nome]
      CODSUPERVISOR: [código do supervisor]
  PCSUPERV:
    synonyms: [supervisor]
    columns:
      CODSUPERVISOR: [código do supervisor]
      NOME: [nome]
  PCFILIAL:
    synonyms: [filial]
    columns:
      CODIGO: [código da filial]
      RAZAOSOCIAL: [nome, razão social]
  PCPRODUT:
    synonyms: [produto]
    columns:
      CODPROD: [código do produto]
      DESCRICAO: [nome, descrição]
      EMBALAGEM: [embalagem]
      CODEPTO: [código do departamento]
      CODSEC: [código da seção]
  PCDEPTO:
    synonyms: [departamento]
    columns:
      CODEPTO: [código do departamento]
      DESCRICAO: [nome, descrição]
  PCSECAO:
    synonyms: [seção]
    columns:
      CODSEC: [código da seção]
      DESCRICAO: [nome, descrição]
  PCPEDC:
    synonyms: [pedido, pedido de venda]
    date: DATA
    columns:
      NUMPED: [número do pedido]
      DATA: [data do pedido]
      DTFAT: [data de faturamento]
      DTCANCEL: [data de cancelamento]
      POSICAO:
        synonyms: [situação, posição]
        values: {F: [faturado], L: [liberado], M: [montado], B: [bloqueado], P: [pendente], C: [cancelado]}
      CONDVENDA: &kind
        synonyms: [tipo de venda]
        values: {1: [venda normal], 5: [bonificação], 7: [entrega futura]}
      VLTOTAL: [valor total]
      VLATEND: [valor atendido]
      VLCUSTOFIN: [custo]
  PCPEDI:
    synonyms: [item do pedido]
    columns:
      NUMPED: [número do pedido]
      CODPROD: [código do produto]
      QT: [quantidade]
      PVENDA: [preço de venda]
      PTABELA: [preço de tabela]
      VLCUSTOFIN: [custo unitário]
  PCNFSAID:
    synonyms: [nota, nota fiscal, nota de saída]
    date: DTSAIDA
    columns:
      NUMNOTA: [número da nota]
      NUMPED: [número do pedido]
      DTSAIDA: [data de saída]
      DTCANCEL: [data de cancelamento]
      CONDVENDA: *kind
      VLTOTAL: [valor da nota]
  PCPREST:
    synonyms: [título, conta a receber, duplicata]
    date: DTEMISSAO
    columns:
      DUPLIC: [número da duplicata]
      PREST: [parcela]
      DTEMISSAO: [data de emissão]
      DTVENC: [data de vencimento]
      DTPAG: [data de pagamento]
      VALOR: [valor]
      VPAGO: [valor pago]
      CODCOB: [forma de cobrança]

joins:
  - PCPEDC.CODCLI = PCCLIENT.CODCLI
  - PCPEDC.CODUSUR = PCUSUARI.CODUSUR
  - PCPEDC.CODFILIAL = PCFILIAL.CODIGO
  - PCPEDI.NUMPED = PCPEDC.NUMPED
  - PCPEDI.CODPROD = PCPRODUT.CODPROD
  - PCNFSAID.CODCLI = PCCLIENT.CODCLI
  - PCNFSAID.CODUSUR = PCUSUARI.CODUSUR
  - PCNFSAID.CODFILIAL = PCFILIAL.CODIGO
  - PCPREST.CODCLI = PCCLIENT.CODCLI
  - PCPREST.CODUSUR = PCUSUARI.CODUSUR
  - PCPREST.CODFILIAL = PCFILIAL.CODIGO
  - PCCLIENT.CODUSUR1 = PCUSUARI.CODUSUR
  - PCUSUARI.CODSUPERVISOR = PCSUPERV.CODSUPERVISOR
  - PCPRODUT.CODEPTO = PCDEPTO.CODEPTO
  - PCPRODUT.CODSEC = PCSECAO.CODSEC

# Published sales reports leave out the kinds 4, 8, 10, 13, 20, 98 and 99, and count 5, 6, 11 and 12 as zero.
metrics:
  - name: faturamento
    sql: SUM(PCNFSAID.VLTOTAL)
    where: PCNFSAID.DTCANCEL IS NULL AND PCNFSAID.CONDVENDA NOT IN (4, 5, 6, 8, 10, 11, 12, 13, 20, 98, 99)
    also:
      - PCNFSAID.CODFISCAL NOT IN (522, 532, 622, 632, 722, 732)
      - COALESCE(PCNFSAID.TIPOVENDA, '') NOT IN ('SR', 'DF')
    date: PCNFSAID.DTSAIDA
    format: money
    synonyms: &revenue [receita, vendas]
    description: Valor das notas de venda não canceladas, sem bonificações e sem abater devoluções.
  - name: faturamento
    sql: SUM(PCPEDI.QT * PCPEDI.PVENDA)
    where: &invoiced PCPEDC.POSICAO = 'F'
    also: &sale
      - PCPEDC.CONDVENDA NOT IN (4, 5, 6, 8, 10, 11, 12, 13, 20, 98, 99)
      - PCPEDC.DTCANCEL IS NULL
    date: PCPEDC.DTFAT
    format: money
    synonyms: *revenue
    description: Valor dos itens dos pedidos de venda faturados, sem abater devoluções.
  - name: faturamento
    sql: SUM(PCPEDC.VLATEND)
    where: *invoiced
    also: *sale
    date: PCPEDC.DTFAT
    format: money
    synonyms: *revenue
    description: Valor atendido dos pedidos de venda faturados, sem abater devoluções.
  - name: quantidade vendida
    sql: SUM(PCPEDI.QT)
    where: *invoiced
    also: *sale
    date: PCPEDC.DTFAT
    format: number
  - name: ticket médio
    sql: SUM(PCPEDI.QT * PCPEDI.PVENDA) / COUNT(DISTINCT PCPEDI.NUMPED)
    where: *invoiced
    also: *sale
    date: PCPEDC.DTFAT
    format: money
    description: Valor médio de um pedido de venda faturado.
  - name: positivação
    sql: COUNT(DISTINCT PCPEDC.CODCLI)
    where: *invoiced
    also: *sale
    date: PCPEDC.DTFAT
    format: number
    synonyms: [clientes positivados]
    description: Quantos clientes diferentes tiveram um pedido de venda faturado.
  - name: carteira de pedidos
    sql: SUM(PCPEDI.QT * PCPEDI.PVENDA)
    where: PCPEDC.POSICAO IN ('L', 'M')
    also: *sale
    date: PCPEDC.DATA
    format: money
    synonyms: [valor a faturar]
    description: Valor dos pedidos liberados ou montados, que ainda não foram faturados.
  - name: saldo a receber
    sql: SUM(PCPREST.VALOR)
    where: &open PCPREST.DTPAG IS NULL
    also: &owed  # not returns, gifts, credits, or a bill that was split into others
      - PCPREST.CODCOB NOT IN ('DEVP', 'DEVT', 'BNF', 'BNFT', 'BNFR', 'BNTR', 'BNRP', 'CRED', 'DESD')
    date: PCPREST.DTVENC
    format: money
    synonyms: [valor a receber, valor em aberto]
    description: Valor dos títulos não pagos, vencidos ou não.
  - name: inadimplência
    sql: SUM(PCPREST.VALOR)
    where: &overdue PCPREST.DTPAG IS NULL AND PCPREST.DTVENC < CURRENT_DATE
    also: *owed
    date: PCPREST.DTVENC
    format: money
    synonyms: [valor vencido, valor em atraso]
    description: Valor dos títulos não pagos que venceram até ontem.

filters:
  - {name: título em aberto, sql: *open, also: *owed}
  - {name: título vencido, sql: *overdue, also: *owed, synonyms: [título em atraso]}
