# How ERPs shorten names. One that is not here still matches a word that starts with it.

# Parts of a table's name that say nothing of what it holds.
table_noise: >-
  cad, tb, tbl, tab, tabela, t, vw, v, dim, fato, fat, fact, cab, mov, mv, fin, fn, planilha, xlsx, csv, pc,
  dados, stg, dbo

# Beside another table's name, these stand for its items.
lines: line, linha, detail, detalhe, det

# In a table's name, where they differ from `words`.
in_tables: {os: ordem, fat: fatura, vend: venda, nf: fatura, end: endereço, pc: pc}

# Nobody says these when naming a firm.
legal_forms: ltda, me, epp, eireli, sa, s/a, mei, cia

acronyms: uf, cpf, cnpj, cep, rg, os, nf, sku, isbn, crm, icms, ipi, iss, ncm, cfop, ean, cnh, ddd, nps, erp, url

# Adjectives that their ending does not give away, and words that follow a noun as they do. In the masculine.
adjectives: >-
  total, final, inicial, atual, social, fiscal, mensal, anual, semanal, trimestral, semestral, geral, principal,
  real, original, civil, extra, percentual, comercial, residencial, industrial, especial, parcial, gerencial,
  municipal, estadual, federal, nacional, operacional, individual, contratual, contábil, útil, anterior, maior,
  menor, devedor, credor, pendente, vigente, restante, corrente, bruto, pago, gasto, previsto, completo,
  interno, externo, fixo, novo, antigo, alto, baixo, médio, fantasia, padrão, norte, sul

# They end as adjectives do, and take a "de" before them all the same.
nouns_like_adjectives: >-
  chamada, chegada, partida, parada, retirada, temporada, jornada, corrida, medida, bebida, comida, dívida, vida,
  resultado, mercado, atacado, feriado, certificado, motivo, arquivo, aplicativo, dispositivo, objetivo, nível,
  horário, comentário, destinatário, inventário, aniversário, formulário, calendário, fábrica, clínica, música,
  acréscimo, portaria, secretaria, padaria, tesouraria, engenharia, livraria, enfermaria

words:
  abertura: abert, aber, abt
  admissão: adm, admis
  agendamento: agend
  aluno: alu
  atendimento: atend, atd
  ativo: atv
  bairro: bai
  bruto: brt
  cadastro: cad
  conta: acct
  cancelamento: canc, cancel
  categoria: cat, categ
  cidade: cid
  cliente: cli, clie, clt
  código: cod, cd, cdg
  combustível: comb
  companhia: cia
  comissão: comis
  condição: cond
  contrato: ctr, contr
  convênio: conv
  custo: cst
  data: dt, dta, dat, dh, dth, dthr, ts
  departamento: dep, dpto, depto, dept
  descrição: ds, descr, dsc, des
  destino: dest, dst
  devolução: dev, devol
  documento: doc, docto
  emissão: emis, emi, emiss
  endereço: ender, addr
  entrega: entr
  equipamento: equip, eqp
  especialidade: espec, esp
  fabricação: fab, fabr
  faturamento: fat
  fechamento: fech, fec
  filial: fil
  flag: fl, flg, ind, is, in, eh
  forma: frm
  fornecedor: forn, fornec, for
  funcionário: func, fun
  grupo: grp, gru
  hora: hr, hrs
  imóvel: imov, imo
  início: ini, inic
  item: ite, itm, it
  lançamento: lanc, lcto, lancto
  laboratório: lab
  limite: lim
  líquido: liq
  manutenção: mnt, manut
  matrícula: matr
  máximo: max
  mecânico: mec
  mínimo: min
  motorista: mot
  movimentação: mov, movto
  município: mun, munic
  nascimento: nasc
  nome: nm, nom
  número: nr, num, nro, nu
  observação: obs
  orçamento: orc
  máquina: maq
  operador: oper
  ordem: ord
  encerramento: encer, encerr
  origem: orig, ori
  paciente: pac
  pagamento: pgto, pag, pagto, pg, pgt
  parcela: parc
  passageiro: pax
  pedido: ped
  percentual: perc, pct, pc
  pessoa: pes, pess
  preço: prc, prec
  previsão: prev
  produto: prod, prd, pro
  professor: prof
  quantidade: qtd, qt, qtde, qte, quant, qty
  razão: raz, rz
  recebimento: rec, receb
  referência: ref
  região: reg
  representante: repr, rep
  responsável: resp
  salário: sal
  saldo: sld
  sequência: seq
  sexo: sx
  serviço: serv, srv
  situação: sit, st, sts, stat
  social: soc
  técnico: tec
  telefone: tel, cel, fon
  tipo: tp, tip
  sigla: sg
  título: tit
  total: tot
  transação: txn, trx
  transportadora: transp
  tutor: tut
  unidade: und, unid, un
  unitário: unit, uni
  usuário: usu, usr
  valor: vlr, vl, val, vr, amt
  veículo: veic, vei
  vencimento: venc, vcto, vencto, vct
  vendedor: vend, vdd
  venda: vda

# These depend on what the column holds.
in_numbers: {time: tempo, desc: desconto, est: estoque, estq: estoque, dur: duração}
in_dates: {at: data, "on": data, time: hora, last: último, first: primeiro}
in_texts: {note: observação, desc: descrição, est: estado, end: endereço}

# What the codes of a column about the subject on the left may be short for.
codes:
  pagamento: dinheiro, débito, crédito, boleto, cheque, cartão, transferência, depósito, convênio, vale
  combustível: gasolina, diesel, etanol, álcool, flex, elétrico, híbrido
  situação: >-
    aberto, fechado, cancelado, concluído, confirmado, pago, pendente, ativo, inativo, aprovado, reprovado,
    faturado, entregue, enviado, devolvido, suspenso, bloqueado, agendado, realizado, vencido, atrasado,
    finalizado, encerrado, quitado, disponível, reservado
  pessoa: física, jurídica
  sexo: masculino, feminino
  gênero: masculino, feminino
  porte: pequeno, médio, grande
  tamanho: pequeno, médio, grande
  turno: manhã, tarde, noite, integral
  prioridade: alta, média, baixa, urgente, crítica
  movimentação: entrada, saída
fixed_codes:
  PF: física
  PJ: jurídica

flags:
  "yes": s, sim, y, yes, t, v, true, 1
  "no": n, não, no, f, false, 0
