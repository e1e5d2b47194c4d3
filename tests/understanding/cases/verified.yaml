# Database → approved question → its SQL, the day it was asked, and later questions.
# "not reused" means that the approved query must not be what answers.
wholesale:
  Qual o giro do Mercado Aurora em 2024?:
    sql: SELECT SUM(valor_total - valor_frete) FROM pedidos p JOIN clientes c ON c.id = cliente_id WHERE nome = 'Mercado Aurora' AND data_pedido BETWEEN '2024-01-01' AND '2024-12-31'
    then:
      qual o giro do mercado aurora em 2024: SELECT SUM(valor_total - valor_frete) FROM pedidos WHERE cliente_id = 1 AND data_pedido LIKE '2024%'
      Qual o giro da Cantina Sant'Anna em 2024?: SELECT SUM(valor_total - valor_frete) FROM pedidos WHERE cliente_id = 10 AND data_pedido LIKE '2024%'
      Qual o giro da Quitanda em 2024?: SELECT SUM(valor_total - valor_frete) FROM pedidos WHERE cliente_id = 13 AND data_pedido LIKE '2024%'
      Qual o giro da Padaria Trigal no mês passado?: SELECT SUM(valor_total - valor_frete) FROM pedidos WHERE cliente_id = 2 AND data_pedido LIKE '2025-07%'
      Qual o giro do Mercado Aurora?: not reused
      Qual o giro do Hotel em 2024?: not reused
      Qual o giro da Padaria Estrela em 2024?: not reused
      Qual o giro da Bruna Leal em 2024?: not reused
      Qual o giro médio do Mercado Aurora em 2024?: not reused
  Qual o giro do Bar do Juca?:
    sql: SELECT SUM(valor_total) FROM pedidos WHERE cliente_id = 9
    then:
      Qual o giro do Bar do Juca?: SELECT SUM(valor_total) FROM pedidos WHERE cliente_id = 9
      Qual o giro do Hotel Miramar?: not reused
  Qual o giro do mês passado?:
    asked_on: 2025-03-10
    sql: SELECT SUM(valor_total) FROM pedidos WHERE data_pedido >= '2025-02-01' AND data_pedido < '2025-03-01'
    then:
      Qual o giro do mês passado?: SELECT SUM(valor_total) FROM pedidos WHERE data_pedido LIKE '2025-07%'
      Qual o giro de fevereiro de 2025?: SELECT SUM(valor_total) FROM pedidos WHERE data_pedido LIKE '2025-02%'
  Qual o giro de março de 2025?:
    sql: SELECT SUM(valor_total) FROM pedidos WHERE strftime('%Y-%m', data_pedido) = '2025-03'
    then:
      Qual o giro de maio de 2024?: SELECT SUM(valor_total) FROM pedidos WHERE data_pedido LIKE '2024-05%'
      Qual o giro de 2024?: SELECT SUM(valor_total) FROM pedidos WHERE data_pedido LIKE '2024%'
  Qual o saldo de março de 2025?:
    sql: SELECT SUM(valor_total) FROM pedidos WHERE strftime('%Y', data_pedido) = '2025' AND strftime('%m', data_pedido) = '03'
    then:
      Qual o saldo de maio de 2025?: SELECT SUM(valor_total) FROM pedidos WHERE data_pedido LIKE '2025-05%'
  Qual o giro dos pedidos acima de 5 mil reais?:
    sql: SELECT SUM(valor_total) FROM pedidos WHERE valor_total > 5000
    then:
      Qual o giro dos pedidos acima de 8 mil reais?: not reused
      Qual o giro dos pedidos abaixo de 5 mil reais?: not reused
  Qual o giro dos pedidos entregues?:
    sql: SELECT SUM(valor_total) FROM pedidos WHERE status = 'ENTREGUE' AND data_entrega IS NOT NULL
    then:
      Qual o giro dos pedidos não entregues?: not reused
  Qual o giro dos pedidos com valor > 5000?:
    sql: SELECT SUM(valor_total) FROM pedidos WHERE valor_total > 5000
    then:
      Qual o giro dos pedidos com valor < 5000?: not reused
  Qual o saldo dos pedidos entregues?:
    sql: SELECT SUM(valor_total) FROM pedidos WHERE status IN ('ENTREGUE', 'FATURADO')
    then:
      Qual o saldo dos pedidos cancelados?: not reused
  Qual o saldo do Mercado Aurora?:
    sql: SELECT SUM(valor_total) FROM pedidos p JOIN clientes c ON c.id = cliente_id WHERE nome LIKE '%Aurora%'
    then:
      Qual o saldo da Padaria Trigal?: not reused
  Qual o saldo dos pedidos cancelados?:
    sql: SELECT SUM(CASE WHEN status = 'CANCELADO' THEN valor_total END) FROM pedidos WHERE status <> 'ENTREGUE'
    then:
      Qual o saldo dos pedidos entregues?: not reused
  Qual o saldo de janeiro de 2025?:
    sql: SELECT SUM(valor_total) FROM pedidos WHERE data_pedido LIKE '2025-01%' AND data_entrega LIKE '2025-01%'
    then:
      Qual o saldo de maio de 2025?: not reused
  Quantos clientes temos?:
    sql: SELECT COUNT(DISTINCT cliente_id) FROM pedidos
    then:
      Quantos clientes temos?: SELECT 13
      Quantos vendedores temos?: not reused
      Qual o número de clientes?: SELECT 13
      Quantos clientes ativos temos?: not reused
  Quantos pedidos o Mercado Aurora fez em 2024?:
    sql: SELECT COUNT(*) FROM pedidos p JOIN clientes c ON c.id = cliente_id WHERE nome = 'Mercado Aurora' AND status <> 'CANCELADO' AND data_pedido LIKE '2024%'
    then:
      Em 2024, qual o número de pedidos do Mercado Aurora?: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 1 AND status <> 'CANCELADO' AND data_pedido LIKE '2024%'
      Em 2025, qual o número de pedidos da Padaria Trigal?: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 2 AND status <> 'CANCELADO' AND data_pedido LIKE '2025%'
      Em 2024, qual o número de pedidos cancelados do Mercado Aurora?: not reused
      Qual o número de pedidos do Mercado Aurora?: not reused
clinic:
  Qual o giro de ontem?:
    asked_on: 2025-01-01
    sql: SELECT SUM(valor) FROM consultas WHERE data_hora BETWEEN '2024-12-31 00:00:00' AND '2024-12-31 23:59:59'
    then:
      Qual o giro de ontem?: SELECT SUM(valor) FROM consultas WHERE data_hora LIKE '2025-08-13%'
      Qual o giro da semana passada?: SELECT SUM(valor) FROM consultas WHERE date(data_hora) BETWEEN '2025-08-04' AND '2025-08-10'
erp:
  Quantos títulos venceram há mais de 30 dias?:
    asked_on: 2025-03-10
    sql: SELECT COUNT(*) FROM TIT_REC WHERE DT_VENC < '2025-02-08'
    then:
      Quantos títulos venceram há mais de 30 dias?: SELECT COUNT(*) FROM TIT_REC WHERE DT_VENC < '2025-07-15'
  Quantas notas foram emitidas há mais de 30 dias?:
    asked_on: 2025-03-10
    sql: SELECT COUNT(*) FROM NF_CAB WHERE dt_emissao < date('now', '-30 days')
    then:
      Quantas notas foram emitidas há mais de 30 dias?: SELECT COUNT(*) FROM NF_CAB WHERE dt_emissao < date('now', '-30 days')
  Quantos títulos estão vencidos?:
    asked_on: 2025-03-10
    sql: SELECT COUNT(*) FROM TIT_REC WHERE DT_PAGTO IS NULL AND DT_VENC < '2025-03-10'
    then:
      Quantos títulos estão vencidos?: SELECT COUNT(*) FROM TIT_REC WHERE DT_PAGTO IS NULL AND DT_VENC < '2025-08-14'
