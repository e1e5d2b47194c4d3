# Second stages, as dialogues. Today is in the middle of a year, so that a running period is cut.
clinic:
  an average of totals:
    Qual a média de consultas por paciente?: SELECT COUNT(*) * 1.0 / COUNT(DISTINCT paciente_id) FROM consultas
    E em 2024?: SELECT COUNT(*) * 1.0 / COUNT(DISTINCT paciente_id) FROM consultas WHERE data_hora LIKE '2024%'
  an average by day is of the days with business:
    Qual a média de consultas por dia em março de 2025?: SELECT COUNT(*) * 1.0 / COUNT(DISTINCT date(data_hora)) FROM consultas WHERE data_hora LIKE '2025-03%'
  a place:
    Qual o segundo maior salário?: SELECT MAX(salario) FROM medicos WHERE salario < (SELECT MAX(salario) FROM medicos)
  the next place:
    Qual médico tem o maior valor total de consultas?: SELECT nome FROM consultas JOIN medicos m ON m.id = medico_id GROUP BY m.id ORDER BY SUM(valor) DESC LIMIT 1
    E o segundo?: SELECT nome FROM consultas JOIN medicos m ON m.id = medico_id GROUP BY m.id ORDER BY SUM(valor) DESC LIMIT 1 OFFSET 1
    E o terceiro?: SELECT nome FROM consultas JOIN medicos m ON m.id = medico_id GROUP BY m.id ORDER BY SUM(valor) DESC LIMIT 1 OFFSET 2
  rows above the average:
    Quais médicos ganham acima da média?: SELECT nome FROM medicos WHERE salario > (SELECT AVG(salario) FROM medicos)
  groups below the average:
    Quantos médicos têm menos consultas que a média?: SELECT COUNT(*) FROM (SELECT COUNT(*) n, AVG(COUNT(*)) OVER () a FROM consultas GROUP BY medico_id) WHERE n < a
  a running total:
    Qual o valor acumulado das consultas mês a mês em 2024?: SELECT substr(data_hora, 1, 7), SUM(SUM(valor)) OVER (ORDER BY substr(data_hora, 1, 7)) FROM consultas WHERE data_hora LIKE '2024%' GROUP BY 1
  a running total with no series is the total:
    Qual o valor acumulado das consultas em 2024?: SELECT SUM(valor) FROM consultas WHERE data_hora LIKE '2024%'
  two months, then another filter:
    Compare as consultas de março de 2024 com as de março de 2025: SELECT SUM(data_hora LIKE '2025-03%'), SUM(data_hora LIKE '2024-03%') FROM consultas
    E só as canceladas?: SELECT SUM(data_hora LIKE '2025-03%'), SUM(data_hora LIKE '2024-03%') FROM consultas WHERE status = 'CANCELADO'
  growth:
    Quantos por cento o valor das consultas cresceu de janeiro para fevereiro de 2024?: SELECT 100.0 * SUM(valor * (data_hora LIKE '2024-02%')) / SUM(valor * (data_hora LIKE '2024-01%')) - 100 FROM consultas
wholesale:
  the best of each:
    Qual o produto mais caro de cada categoria?: SELECT categoria, nome FROM produtos p WHERE preco = (SELECT MAX(preco) FROM produtos WHERE categoria = p.categoria)
    E o mais barato?: SELECT categoria, nome FROM produtos p WHERE preco = (SELECT MIN(preco) FROM produtos WHERE categoria = p.categoria)
  a few of each:
    Quais os 2 produtos mais vendidos de cada categoria?: SELECT nome FROM (SELECT nome, RANK() OVER (PARTITION BY categoria ORDER BY SUM(quantidade) DESC) r FROM itens_pedido JOIN produtos p ON p.id = produto_id GROUP BY p.id) WHERE r <= 2
  one amount in another:
    Qual o percentual do frete sobre o valor total?: SELECT 100.0 * SUM(valor_frete) / SUM(valor_total) FROM pedidos
  a month against that of last year, then another month:
    Quantos pedidos em março de 2025?: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2025-03%'
    E comparado com o ano passado?: SELECT SUM(data_pedido LIKE '2025-03%'), SUM(data_pedido LIKE '2024-03%') FROM pedidos
    E em abril?: SELECT SUM(data_pedido LIKE '2025-04%'), SUM(data_pedido LIKE '2024-04%') FROM pedidos
    Abre por status: SELECT status, SUM(data_pedido LIKE '2025-04%'), SUM(data_pedido LIKE '2024-04%') FROM pedidos WHERE data_pedido LIKE '202_-04%' AND data_pedido >= '2024-01' GROUP BY 1
  a running year is held against the same days:
    Quantos pedidos este ano contra o ano passado?: SELECT SUM(data_pedido LIKE '2025%'), SUM(data_pedido BETWEEN '2024-01-01' AND '2024-08-14') FROM pedidos
  a month with no year takes the other's, in the order said:
    Março de 2024 teve quantos pedidos a mais que abril?: SELECT SUM(data_pedido LIKE '2024-03%') - SUM(data_pedido LIKE '2024-04%') FROM pedidos
  two values:
    Compare o valor total dos pedidos entregues com os cancelados: SELECT SUM(valor_total * (status = 'ENTREGUE')), SUM(valor_total * (status = 'CANCELADO')) FROM pedidos
  the best of a breakdown:
    Valor total dos pedidos por mês em 2024: SELECT SUM(valor_total) FROM pedidos WHERE data_pedido LIKE '2024%' GROUP BY substr(data_pedido, 1, 7)
    Qual foi o pior?: SELECT substr(data_pedido, 1, 7) FROM pedidos WHERE data_pedido LIKE '2024%' GROUP BY 1 ORDER BY SUM(valor_total) LIMIT 1
erp:
  an average by month:
    Qual o faturamento médio por mês em 2024?: SELECT SUM(VLR_TOT) / 12.0 FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao LIKE '2024%'
  who grew the most:
    Qual cliente mais cresceu em faturamento do primeiro para o segundo semestre de 2024?: SELECT NOM_CLI FROM NF_CAB JOIN CAD_CLI USING (COD_CLI) WHERE SIT_NF = 'A' AND dt_emissao LIKE '2024%' GROUP BY 1 ORDER BY SUM(CASE WHEN dt_emissao >= '2024-07' THEN VLR_TOT ELSE -VLR_TOT END) DESC LIMIT 1
  who fell:
    Quais clientes caíram do primeiro para o segundo semestre de 2024?: SELECT NOM_CLI FROM NF_CAB JOIN CAD_CLI USING (COD_CLI) WHERE SIT_NF = 'A' AND dt_emissao LIKE '2024%' GROUP BY 1 HAVING SUM(CASE WHEN dt_emissao >= '2024-07' THEN VLR_TOT ELSE -VLR_TOT END) < 0
  the order of a "do que" is kept:
    Quais clientes compraram menos em 2024 do que em 2025?: SELECT NOM_CLI FROM NF_CAB JOIN CAD_CLI USING (COD_CLI) WHERE SIT_NF = 'A' AND (dt_emissao BETWEEN '2024-01-01' AND '2024-08-14' OR dt_emissao LIKE '2025%') GROUP BY 1 HAVING SUM(CASE WHEN dt_emissao >= '2025-01' THEN VLR_TOT ELSE -VLR_TOT END) > 0
  a rival alone is held against the running period:
    O faturamento cresceu em relação ao ano passado?: SELECT SUM(VLR_TOT * (dt_emissao LIKE '2025%')), SUM(VLR_TOT * (dt_emissao BETWEEN '2024-01-01' AND '2024-08-14')) FROM NF_CAB WHERE SIT_NF = 'A'
    Quantos clientes cresceram em 2024?: model (comparison)
  growth over a period that was not the last one:
    Qual o faturamento no primeiro semestre de 2025?: SELECT SUM(VLR_TOT) FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao BETWEEN '2025-01' AND '2025-07'
    Cresceu quanto sobre o primeiro semestre de 2024?: SELECT SUM(VLR_TOT * (dt_emissao BETWEEN '2025-01' AND '2025-07')), SUM(VLR_TOT * (dt_emissao BETWEEN '2024-01' AND '2024-07')) FROM NF_CAB WHERE SIT_NF = 'A'
  a verb that is also a noun:
    Qual filial fatura mais?: SELECT NOM_FIL FROM NF_CAB JOIN CAD_FIL USING (COD_FIL) WHERE SIT_NF = 'A' GROUP BY 1 ORDER BY SUM(VLR_TOT) DESC LIMIT 1
  a comma ends the series' word:
    Faturamento mês a mês, de agosto a novembro de 2024: SELECT SUM(VLR_TOT) FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao BETWEEN '2024-08' AND '2024-12' GROUP BY substr(dt_emissao, 1, 7)
  an ordinal alone is a quarter too:
    Que clientes faturaram menos no terceiro trimestre de 2024 do que no segundo?: SELECT NOM_CLI FROM NF_CAB JOIN CAD_CLI USING (COD_CLI) WHERE SIT_NF = 'A' AND dt_emissao BETWEEN '2024-04' AND '2024-10' GROUP BY 1 HAVING SUM(CASE WHEN dt_emissao >= '2024-07' THEN VLR_TOT ELSE -VLR_TOT END) < 0
  a period with no year is not the other one:
    Faturamento de março contra março de 2024: SELECT SUM(VLR_TOT * (dt_emissao LIKE '2025-03%')), SUM(VLR_TOT * (dt_emissao LIKE '2024-03%')) FROM NF_CAB WHERE SIT_NF = 'A'
  the year so far:
    Faturamento do ano até hoje: SELECT SUM(VLR_TOT) FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao BETWEEN '2025-01' AND '2025-08-14'
  groups are counted, then named:
    Quantos clientes têm faturamento acima de 200 mil?: SELECT COUNT(*) FROM (SELECT 1 FROM NF_CAB WHERE SIT_NF = 'A' GROUP BY COD_CLI HAVING SUM(VLR_TOT) > 200000)
    Quem são?: SELECT NOM_CLI FROM NF_CAB JOIN CAD_CLI USING (COD_CLI) WHERE SIT_NF = 'A' GROUP BY 1 HAVING SUM(VLR_TOT) > 200000
  groups are named, then counted:
    Quais clientes faturaram acima da média?: SELECT NOM_CLI FROM (SELECT NOM_CLI, SUM(VLR_TOT) v, AVG(SUM(VLR_TOT)) OVER () a FROM NF_CAB JOIN CAD_CLI USING (COD_CLI) WHERE SIT_NF = 'A' GROUP BY 1) WHERE v > a
    São quantos?: SELECT COUNT(*) FROM (SELECT SUM(VLR_TOT) v, AVG(SUM(VLR_TOT)) OVER () a FROM NF_CAB WHERE SIT_NF = 'A' GROUP BY COD_CLI) WHERE v > a
  the share of the largest:
    Quanto os 3 maiores clientes representam do faturamento?: SELECT 100.0 * SUM(v) / (SELECT SUM(VLR_TOT) FROM NF_CAB WHERE SIT_NF = 'A') FROM (SELECT SUM(VLR_TOT) v FROM NF_CAB WHERE SIT_NF = 'A' GROUP BY COD_CLI ORDER BY 1 DESC LIMIT 3)
  a series, then its stages:
    Faturamento mês a mês no segundo semestre de 2024: SELECT SUM(VLR_TOT) FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao BETWEEN '2024-07' AND '2024-13' GROUP BY substr(dt_emissao, 1, 7)
    E o crescimento?: SELECT g FROM (SELECT substr(dt_emissao, 1, 7) m, 100.0 * SUM(VLR_TOT) / LAG(SUM(VLR_TOT)) OVER (ORDER BY substr(dt_emissao, 1, 7)) - 100 g FROM NF_CAB WHERE SIT_NF = 'A' GROUP BY 1) WHERE m BETWEEN '2024-07' AND '2024-12'
    Qual a média?: SELECT SUM(VLR_TOT) / 6.0 FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao BETWEEN '2024-07' AND '2024-13'
  the best client is so by the firm's sales, and has a share of them:
    Qual o melhor cliente de 2024?: SELECT NOM_CLI FROM NF_CAB JOIN CAD_CLI USING (COD_CLI) WHERE SIT_NF = 'A' AND dt_emissao LIKE '2024%' GROUP BY 1 ORDER BY SUM(VLR_TOT) DESC LIMIT 1
    Quanto por cento do faturamento ele representa?: SELECT 100.0 * MAX(v) / SUM(v) FROM (SELECT SUM(VLR_TOT) v FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao LIKE '2024%' GROUP BY COD_CLI)
  those who make up a share:
    Quais clientes fazem 50% do faturamento?: SELECT NOM_CLI FROM (SELECT NOM_CLI, SUM(SUM(VLR_TOT)) OVER (ORDER BY SUM(VLR_TOT) DESC) - SUM(VLR_TOT) b, SUM(SUM(VLR_TOT)) OVER () t FROM NF_CAB JOIN CAD_CLI USING (COD_CLI) WHERE SIT_NF = 'A' GROUP BY 1) WHERE b < t / 2
  the ABC curve:
    Curva ABC dos clientes: SELECT NOM_CLI, CASE WHEN b < 0.8 THEN 'A' WHEN b < 0.95 THEN 'B' ELSE 'C' END FROM (SELECT NOM_CLI, (SUM(SUM(VLR_TOT)) OVER (ORDER BY SUM(VLR_TOT) DESC) - SUM(VLR_TOT)) * 1.0 / SUM(SUM(VLR_TOT)) OVER () b FROM NF_CAB JOIN CAD_CLI USING (COD_CLI) WHERE SIT_NF = 'A' GROUP BY 1)
  a moving average starts before the period:
    Média móvel de 3 meses do faturamento no segundo semestre de 2024: SELECT m, a FROM (SELECT substr(dt_emissao, 1, 7) m, AVG(SUM(VLR_TOT)) OVER (ORDER BY substr(dt_emissao, 1, 7) ROWS 2 PRECEDING) a FROM NF_CAB WHERE SIT_NF = 'A' GROUP BY 1) WHERE m BETWEEN '2024-07' AND '2024-12'
  two values as rivals:
    Qual o faturamento de pessoa física contra pessoa jurídica?: SELECT SUM(VLR_TOT * (TP_PESSOA = 'F')), SUM(VLR_TOT * (TP_PESSOA = 'J')) FROM NF_CAB JOIN CAD_CLI USING (COD_CLI) WHERE SIT_NF = 'A'
